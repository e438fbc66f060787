// Playing a chat line with the characters on tokens, and saving those that it changes.

import { call } from "../console/api.js";
import { fighting } from "./fight.js";
import { keepCard, shareCard } from "./log.js";
import { askKeeper } from "./requests.js";
import { findToken, hasCharacter, isPlayers, mayChange, mayPlay, refresh } from "./room.js";
import { saveCharacters } from "./saving.js";

/** The tokens' characters as they stand now. */
export function documentsOf(tokenIds) {
  const documentOf = async (id) => {
    const token = findToken(id);
    if (!hasCharacter(token) || !mayPlay(token)) throw new Error("That character is no longer yours, or is not on this scene.");
    return ((await fighting(id)) ?? token.character).document;
  };
  return Promise.all(tokenIds.map(documentOf));
}

async function ask(operation, game, documents, input) {
  return call({ path: `/v1/chat/${operation}` }, { ...input, game, characters: documents.map((document) => ({ document })) });
}

export async function suggest({ game, tokenIds }, text, limit) {
  return (await ask("suggest", game, await documentsOf(tokenIds), { text, limit })).suggestions;
}

/** `roller` is `{game, tokenIds, secret}`. It stays with the card, whose buttons play with the same. */
export async function roll(roller, text) {
  const { game, tokenIds, secret } = roller;
  const documents = await documentsOf(tokenIds);
  const { card, characters, operation } = await ask("roll", game, documents, { text });
  const changed = characters
    .filter(({ index }) => index !== null)
    .map(({ index, document, status }) => ({ id: tokenIds[index], before: documents[index], document, meters: status.meters }));
  if (changed.length > 0) await save(changed);
  const made = characters.find(({ index }) => index === null)?.document;
  const isHelp = operation === null;
  const id = keepCard(card, { roller, made, isHelp });
  // A card that cannot be sent was still rolled. The log marks it as unseen, with a button to send it again.
  if (!secret && !isHelp) await shareCard(id, card).catch(() => {});
}

/** Make one of the calls that a finished fight suggests, with the character as they are now. */
export async function followUp({ combatant: id, operation, input, reason }) {
  const [before] = await documentsOf([id]);
  const path = `/v1/${operation.replace(".", "/").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const { summary, steps, character } = await call({ path }, { ...input, character: { document: before } });
  if (character) await save([{ id, before, document: character.document, meters: character.status.meters }]);
  const card = { title: reason, outcome: summary, color: null, lines: steps, buttons: [] };
  const cardId = keepCard(card, { roller: {} });
  if (isPlayers(id)) await shareCard(cardId, card).catch(() => {});
}

/** The keeper saves those who are in the fight, and those whose tokens the room does not let this player change. */
async function save(changed) {
  await refresh();
  const ids = changed.map(({ id }) => id);
  const now = await documentsOf(ids);
  const isFighting = (await Promise.all(ids.map(fighting))).some(Boolean);
  if (isFighting || !ids.map(findToken).every(mayChange)) return askKeeper("change", { changed });
  if (changed.some(({ before }, at) => before !== now[at])) {
    throw new Error("Someone else changed the character at the same moment, so the roll does not count.");
  }
  await saveCharacters(new Map(changed.map(({ id, document, meters }) => [id, { ...findToken(id).character, document, meters }])));
}
