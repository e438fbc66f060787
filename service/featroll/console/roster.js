// The characters kept in this browser, each as its document.

import { lookUp, Problem } from "./api.js";
import { recall, remember } from "./storage.js";

/** Marks a character input as one from the roster, by id. As a symbol, it is never sent. */
export const KEPT = Symbol("kept");
let persisting;

/** Every `{id, name, document}` of a game. It is read afresh each time, since another tab may have written it. */
export function roster(game) {
  const stored = recall(`characters.${game.name}`);
  return Array.isArray(stored) ? stored : [];
}

export function findKept(game, id) {
  return roster(game).find((kept) => kept.id === id);
}

export function asInput(kept) {
  return { document: kept.document, [KEPT]: kept.id };
}

/** A kept character as they now stand, as an input. */
export function keptInput(game, id) {
  const kept = findKept(game, id);
  if (!kept) throw new Error("This character has been deleted since.");
  return asInput(kept);
}

export function newKeptId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("");
}

/** Put each of a map's `{id, name, document}` in place of its id, or delete that id. Views use `saveChanges`. */
export function replaceKept(game, byId) {
  const all = new Map([...roster(game).map((kept) => [kept.id, kept]), ...byId]);
  write(game, [...all.values()].filter(Boolean));
  dispatchEvent(new CustomEvent("featroll:roster", { detail: { game } }));
}

/** Call `redraw()` whenever a game's characters change, here or in another tab, until `node` has left the page. */
export function watchRoster(game, node, redraw) {
  const stop = new AbortController();
  const listen = (name, act) =>
    addEventListener(name, (event) => (node.isConnected ? act(event) : stop.abort()), { signal: stop.signal });
  listen("featroll:roster", ({ detail }) => detail.game === game && redraw());
  listen("featroll:view", () => {});
}

/** The roster, each with a `title` that numbers those who share a name. */
export function titledRoster(game) {
  const seen = new Map();
  return roster(game).map((kept) => {
    const count = (seen.get(kept.name) ?? 0) + 1;
    seen.set(kept.name, count);
    return { ...kept, title: count > 1 ? `${kept.name} (${count})` : kept.name };
  });
}

function write(game, all) {
  all.sort((one, other) => one.name.localeCompare(other.name));
  if (!remember(`characters.${game.name}`, all)) {
    throw new Problem({ detail: "The character was not kept: this browser's storage is full or switched off." });
  }
  // Otherwise a browser that is short of room may clear the storage unasked.
  persisting ??= navigator.storage?.persist?.().catch(() => false);
}

/** A kept character's sheet. The service reads the document, whose format may be an older one. */
export async function sheetOf(game, kept) {
  return (await characterOf(game, kept)).sheet;
}

/** A kept character's `sheet`, with its `status` unless the cache is down. */
export async function characterOf(game, { document }) {
  try {
    return (await lookUp(game.operations.saveCharacter, { document })).character;
  } catch (error) {
    if (error.code === "CACHE_UNAVAILABLE") return { sheet: JSON.parse(document).sheet };
    throw error;
  }
}
