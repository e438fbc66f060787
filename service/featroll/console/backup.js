// Characters as files: one document, or a backup of every game's.

import { Problem } from "./api.js";
import { h, warning } from "./dom.js";
import { offerToKeep, readCharacters } from "./importing.js";
import { roster } from "./roster.js";
import { service } from "./schema.js";

const FORMAT = 1;
const DOWNLOAD_MS = 60_000;

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS); // Safari reads it after the click has returned
}

export function downloadBackup() {
  const characters = service.games.flatMap((game) =>
    roster(game).map(({ name, document }) => ({ game: game.name, name, document })),
  );
  const day = new Date().toLocaleDateString("sv"); // year first, so that backups sort by date
  download(`featroll-characters-${day}.json`, JSON.stringify({ backup: FORMAT, characters }, null, 1));
}

/** The entries of a backup, or of one character's document. Null for any other text. */
function entriesIn(text, game) {
  let held;
  try {
    held = JSON.parse(text);
  } catch {
    return null;
  }
  if (held?.sheet && typeof held.system === "string") return [{ game: held.system, name: "The character", document: text }];
  if (held?.backup === undefined) return null;
  if (held.backup !== FORMAT) throw new Error("This backup was made by a newer release.");
  if (!Array.isArray(held.characters)) throw new Error("This backup holds no list of characters.");
  return held.characters.map((entry) => ({ game: game.name, name: "A character", ...entry }));
}

/** Keep the characters of a document or a backup, and resolve to the nodes that say how that went. Null for any other file. */
export async function restore(game, file) {
  const entries = entriesIn(await file.text(), game);
  if (!entries) return null;
  const nodes = [];
  for (const name of new Set(entries.map((entry) => entry.game))) {
    const own = entries.filter((entry) => entry.game === name);
    const theirs = service.games.find((each) => each.name === name);
    if (theirs) nodes.push(h("h3", null, theirs.title), await restoreGame(theirs, own));
    else nodes.push(warning({ message: `This server has no game "${name}", so its characters were left out.` }));
  }
  return nodes.length ? nodes : h("p", null, "This backup holds no characters.");
}

async function restoreGame(game, entries) {
  const documents = entries.map(({ document }) => ({ document }));
  const read = await readCharacters(game, documents);
  const outage = read.find((each) => each.passing);
  if (outage) throw outage;
  const sound = read.filter((each) => !(each instanceof Problem));
  const fault = (each, at) =>
    each instanceof Problem && warning({ message: `${entries[at].name} was left out. ${each.message}` });
  return [sound.length > 0 && offerToKeep(game, sound), read.map(fault)];
}
