// What "Put the sheets back" goes back to: a sheet without the fight's changes, but with those made elsewhere.

import { call } from "../api.js";
import { sheetOf } from "../roster.js";

/** The document to put a kept sheet back to. Null if it has a change from elsewhere, and the record does not say what. */
export function beforeFight({ links, moves }, keptId) {
  const own = links.filter(({ kept }) => kept === keptId); // someone who left and joined again has two links
  const tookChange = (link, at) =>
    moves.some(({ adopts }) => adopts === link.combatant) || (at > 0 && link.first !== own[at - 1].saved);
  return own.reduce((document, link, at) => link.back ?? (tookChange(link, at) ? null : document), own[0]?.first);
}

const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const isGroup = (value) => value == null || (typeof value === "object" && !Array.isArray(value));

function merged(before, saved, changed) {
  if (same(saved, changed)) return before;
  if (same(saved, before)) return changed;
  if (![before, saved, changed].every(isGroup)) throw new Error("The fight changed this field too.");
  const keys = Object.keys({ ...before, ...saved, ...changed });
  return Object.fromEntries(keys.map((key) => [key, merged(before?.[key], saved?.[key], changed?.[key])]));
}

/**
 * `beforeFight`, with the change that was made elsewhere since its `link` last saved it, which left it as `changed`.
 * If that and the fight changed one field, only a rule could tell them apart, so the sheet goes back no further.
 */
export async function keepingChange(game, record, link, changed) {
  const before = beforeFight(record, link.kept);
  if (changed === link.saved) return before;
  try {
    const sheets = await Promise.all([before, link.saved, changed].map((document) => sheetOf(game, { document })));
    return (await call(game.operations.saveCharacter, { sheet: merged(...sheets) })).character.document;
  } catch {
    return changed;
  }
}
