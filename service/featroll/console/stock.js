// The stock cast: characters who come with the service, and can fight without being kept.

import { houseRulesPicked, lookUp } from "./api.js";
import { charactersFrom } from "./importing.js";
import { findKept } from "./roster.js";

const PREFIX = "stock:";
const casts = new Map();

const castName = (game) => `${game.name} ${houseRulesPicked()}`;

export const isStock = (id) => id?.startsWith(PREFIX);
export const stockId = (name) => PREFIX + name;

/** Each `{id, name, document, notes}`, or none until `loadStock` has resolved. */
export function stock(game) {
  return casts.get(castName(game)) ?? [];
}

export async function loadStock(game) {
  const name = castName(game);
  if (game.operations.stock && !casts.has(name)) {
    const characters = await charactersFrom(game, (await lookUp(game.operations.stock)).sheets);
    casts.set(name, characters.map(({ sheet, document }) => ({ id: stockId(sheet.name), name: sheet.name, notes: sheet.notes, document })));
  }
  return stock(game);
}

/** A kept character, or one of the stock cast. */
export function findFighter(game, id) {
  return isStock(id) ? stock(game).find((each) => each.id === id) : findKept(game, id);
}
