// Keeping the kept sheets in step with a fight.
//
// A link is `{combatant, kept, first, saved}`: two ids, the sheet's document before the fight, and the last document
// that the fight and the sheet had in common. A sheet that is no longer `saved` was changed elsewhere.
// Once the fight has taken in such a change, the link also has `back`: the document that the sheet is put back to.

import { findKept, newKeptId } from "../roster.js";
import { saveChanges } from "../saving.js";
import { isStock } from "../stock.js";
import { nameIn } from "../words.js";
import { beforeFight, keepingChange } from "./before.js";

/** One who fights alone on a kept sheet is linked, if the results are saved. Copies are numbered by the service. */
export function enlist({ saves, rested }, kept, count, { id = kept.id, back, ...terms }) {
  const combatant = { id, ...terms, rested: rested || undefined, count: count !== 1 ? count : undefined, character: { document: kept.document } };
  const link = { combatant: id, kept: kept.id, first: kept.document, saved: kept.document, back };
  return { combatants: [combatant], links: saves && !rested && count === 1 && !isStock(kept.id) ? [link] : [] };
}

/** Those who join a fight. If they are in it already, or their sheet stands for a crowd, it is as copies. */
export async function reinforce({ game, record, scene }, kept, count, terms) {
  const link = record.links.findLast((each) => each.kept === kept.id);
  const unlinked = scene.combatants.filter(({ id }) => !record.links.some(({ combatant }) => combatant === id));
  const isCrowd = record.sides.some(({ members }) => members.some(({ id, count }) => id === kept.id && count > 1));
  const isCopy = link
    ? scene.combatants.some(({ id }) => id === link.combatant)
    : isCrowd || unlinked.some(({ name }) => [name, name.replace(/ \d+$/, "")].includes(kept.name));
  if (!isCopy && count === 1) {
    const back = link && (await keepingChange(game, record, link, kept.document));
    return enlist(record, kept, 1, { ...terms, id: newKeptId(), back });
  }
  // The kept sheet has the wounds of the one who is fighting.
  const document = beforeFight(record, kept.id) ?? link?.first ?? kept.document;
  return enlist({ ...record, saves: false }, { ...kept, document }, count, { ...terms, id: newKeptId() });
}

function change(link, document) {
  return { id: link.kept, from: link.saved, character: { document, sheet: { name: nameIn(document) } } };
}

/** Each link of someone in the scene, with their name, their document in the fight and their kept sheet. */
export function linked(game, links, scene) {
  return links.flatMap((link) => {
    const combatant = scene.combatants.find(({ id }) => id === link.combatant);
    if (!combatant) return [];
    return [{ link, name: combatant.name, now: combatant.character.document, kept: findKept(game, link.kept) }];
  });
}

/** Write what the fight has changed to each sheet that has not changed elsewhere. Returns the error, if refused. */
export function writeBack(game, links, scene) {
  const due = linked(game, links, scene).filter(({ link, now, kept }) => [link.saved, now].includes(kept?.document));
  const { failed } = saveChanges(game, due.map(({ link, now }) => change(link, now)));
  if (!failed) for (const { link, now } of due) link.saved = now;
  return failed;
}

/** Those whose kept sheet has changed elsewhere. Once the fight is played out, that matters only if it is unsaved. */
export function apart(game, links, scene) {
  return linked(game, links, scene).filter(
    ({ link, now, kept }) => ![link.saved, now].includes(kept?.document) && (scene.prompt || now !== link.saved),
  );
}

/** Write the fight's version over a sheet that changed elsewhere. Returns the receipt. */
export function overwrite(game, { link, now, kept }) {
  return saveChanges(game, [{ ...change(link, now), from: kept?.document }]);
}

/** Put the sheets back as they were before the fight. Returns the receipt, which asks about any conflict. */
export function putBack(game, record) {
  const latest = new Map(record.links.map((link) => [link.kept, link]));
  const changes = [...latest.values()].map((link) => {
    const before = beforeFight(record, link.kept);
    if (before) return change(link, before);
    const { first } = record.links.find(({ kept }) => kept === link.kept);
    return { ...change(link, first), from: null }; // it would lose a change made elsewhere, so ask
  });
  return saveChanges(game, changes);
}
