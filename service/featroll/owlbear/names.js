// What a fight calls a token.

import { nameIn } from "../console/words.js";
import { post } from "./service.js";

const LONGEST_PART = 90;

/** Copies of one token share a name. A label of its own tells one apart best, since that shows on the map. */
export function labelled({ name: label, character: { name } }, tokens, taken) {
  const isTwin = taken.includes(name) || tokens.filter(({ character }) => character.name === name).length > 1;
  const ownLabel = label && label !== name && tokens.filter((token) => token.name === label).length === 1;
  return isTwin && ownLabel ? `${name.slice(0, LONGEST_PART)} (${label.slice(0, LONGEST_PART)})` : undefined;
}

/** The character's document under `newName`. A fight that was stored in format 1 has its twins' marks on their sheets. */
export async function named(game, document, newName) {
  if (nameIn(document) === newName) return document;
  const save = async (input) => (await post(`/v1/${game}/save-character`, input)).character;
  const { sheet } = await save({ document });
  return (await save({ sheet: { ...sheet, name: newName } })).document;
}
