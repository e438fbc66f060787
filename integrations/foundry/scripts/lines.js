// `/feat`: the service reads and plays the line. Each of a card's buttons is another line.

import { selected } from "./actors.js";
import { button, element, renderLine } from "./card.js";
import { callWithDice } from "./dice.js";
import { faultsOf, importActor, importForRolls } from "./importing.js";
import { mark } from "./marking.js";
import { audienceOf, keptOn, post, pressing, sameAudience, speakerOf } from "./messages.js";
import { Refusal } from "./refusal.js";
import { MODULE, chosenGame, houseRules } from "./settings.js";
import { chooseMode } from "./visibility.js";

const MOST_TARGETS = 19; // a line may come with 20 characters

export async function rollLine(text) {
  const audience = audienceOf(chooseMode());
  const who = selected();
  const [own, ...others] = who.actor ? await read([who.actor, ...targets(who.actor)]) : [];
  const party = own?.sheet ? [own, ...others.filter(({ sheet }) => sheet)] : [];
  const message = { ...audience, speaker: speakerOf(who), rolls: [] };
  const played = await play(text, party, message).catch((error) => {
    if (error.problem?.field === "text") error.message += advice(own, error);
    throw error;
  });
  const doubts = own?.problems.filter((problem) => problem.message.includes(`"${played.input?.ability}"`)) ?? [];
  const isHelp = played.operation === null;
  await postCard({ ...message, ...(isHelp && audienceOf("self")) }, party, played, doubts);
}

/** The buttons are for whoever rolled, and for the GM. */
export function addButtons(message, card) {
  const { buttons, actors } = keptOn(message);
  if (!buttons?.length || !actors || !(message.isAuthor || game.user.isGM)) return;
  const made = buttons.map(({ label, text }) => button(label, () => pressing(message, () => press(message, text))));
  card.append(element("div", "featroll-buttons", made));
}

/** The actors are read afresh, so Karma that has been spent since the card was posted cannot be spent again. */
async function press(pressed, text) {
  const actors = keptOn(pressed).actors.map((uuid) => foundry.utils.fromUuidSync(uuid));
  if (!actors.every(Boolean)) throw new Refusal("Someone on that card is no longer in the world.");
  const party = await read(actors);
  const message = { ...sameAudience(pressed), speaker: pressed.speaker, rolls: [] };
  const played = await play(text, party, message);
  if (!keptOn(pressed).buttons.length) return; // someone else was quicker
  await pressed.update({ flags: { [MODULE]: { buttons: [] } } });
  await postCard(message, party, played);
}

/** The first actor is the one who speaks. */
function read(actors) {
  return Promise.all(actors.map(async (actor, at) => ({ actor, ...(await (at ? importActor : importForRolls)(actor)) })));
}

function play(text, party, message) {
  const line = { game: chosenGame(), ...houseRules(), text, characters: party.map(({ sheet }) => ({ sheet })) };
  return callWithDice("chat.roll", line, message.rolls, message);
}

/** Every player's browser gets a card's flags, so they name the actors and hold no sheet. */
async function postCard(message, party, played, doubts = []) {
  const changed = played.characters.filter(({ index }) => index !== null);
  const marked = await Promise.all(changed.map((each) => mark(party[each.index].actor, party[each.index].sheet, each)));
  const warnings = [...doubts.map((doubt) => doubt.message), ...marked.flat()];
  const { buttons } = played.card;
  const kept = buttons.length ? { buttons, actors: party.map(({ actor }) => actor.uuid) } : {};
  return post({ ...message, content: renderLine(played, warnings) }, kept);
}

/** A line may name the targeted tokens, and a card may offer their checks, if this user may see their sheets. */
function targets(speaker) {
  const actors = new Set([...(game.user.targets ?? [])].map((token) => token.actor));
  const seen = [...actors].filter((actor) => actor !== speaker && actor?.testUserPermission(game.user, "OBSERVER"));
  return seen.slice(0, MOST_TARGETS);
}

function advice(own, error) {
  if (own?.sheet) return faultsOf(own);
  if (!/character/.test(error.message)) return "";
  return own ? ` ${own.name}'s sheet has no abilities that featroll can read.` : " In Foundry, select a token.";
}
