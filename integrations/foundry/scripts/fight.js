// `/fight`: a scene among the selected tokens, played in chat.
//
// Each card keeps the scene as it then stood, and only a fight's last card has buttons. So whoever decides needs no
// right but to post a message, and deleting the last card takes a move back.

import { callWithDice } from "./dice.js";
import { renderControls, renderStep } from "./fight-card.js";
import { faultsOf, importActor } from "./importing.js";
import { audienceOf, keptOn, post, pressing, sameAudience } from "./messages.js";
import { Refusal } from "./refusal.js";
import { chosenGame, houseRules } from "./settings.js";
import { chooseMode } from "./visibility.js";

// The dice of a move that failed on its way, for when it is pressed again.
let unfinished = null;

export async function startFight(text) {
  if (text) throw new Refusal("Select the tokens, and type just /fight.");
  const audience = audienceOf(chooseMode());
  const { combatants, notes } = await selectedCombatants([]);
  if (new Set(combatants.map(({ side }) => side)).size < 2) {
    throw new Refusal("Select tokens of two sides or more. A token's side is its Disposition, in its configuration.");
  }
  const rolls = [];
  const input = { game: chosenGame(), ...houseRules(), combatants };
  const played = await callWithDice("scene.start", input, rolls, audience).catch(naming(combatants));
  await postStep({ ...audience, rolls }, { id: foundry.utils.randomID(), step: 0 }, played, notes);
}

export function addFightControls(message, card) {
  const { fight } = keptOn(message);
  if (!fight || !isLast(fight)) return;
  const move = (operation) => (input, label) => pressing(message, () => play(message, operation, input, label));
  const join = () => pressing(message, () => addSelected(message));
  card.append(renderControls(fight, { act: move("scene.act"), edit: move("scene.edit"), join }));
}

/** When a card comes or goes, the one before it loses its buttons or gets them back. */
export function redrawFight(message) {
  const { fight } = keptOn(message);
  if (!fight) return;
  const earlier = cardsOf(fight).filter((card) => keptOn(card).fight.step < fight.step);
  const step = Math.max(...earlier.map((card) => keptOn(card).fight.step));
  for (const card of earlier.filter((each) => keptOn(each).fight.step === step)) ui.chat.updateMessage(card);
}

async function play(message, operation, input, label, notes = []) {
  const { fight } = keptOn(message);
  const audience = sameAudience(message);
  const move = JSON.stringify([message.id, input]);
  if (unfinished?.move !== move) unfinished = { move, rolls: [] };
  const { rolls } = unfinished;
  const played = await callWithDice(operation, { scene: { document: fight.document }, ...input }, rolls, audience);
  unfinished = null;
  if (!isLast(fight)) throw new Refusal("Someone else has moved first, so that was not played.");
  await postStep({ ...audience, rolls }, { id: fight.id, step: fight.step + 1 }, played, notes, label);
}

async function addSelected(message) {
  const { combatants, notes } = await selectedCombatants(keptOn(message).fight.combatants);
  if (!combatants.length) throw new Refusal("Select a token that is not in the fight yet.");
  await play(message, "scene.edit", { add: combatants }, null, notes).catch(naming(combatants));
}

function postStep(message, place, played, notes, label) {
  const { document, prompt } = played.scene;
  const combatants = played.scene.combatants.map((each) => ({ ...each, character: null })); // the document has them
  const content = renderStep(played, label, notes);
  const fight = { ...place, document, prompt, combatants };
  return post({ ...message, speaker: { alias: "Fight" }, content }, { fight });
}

/** The selected tokens that are not among those `present`, with notes on what their sheets lack. */
async function selectedCombatants(present) {
  const tokens = (canvas.tokens?.controlled ?? []).map((token) => token.document);
  const [combatants, notes] = [[], []];
  for (const token of tokens.filter(({ uuid }) => !present.some(({ id }) => id === uuid))) {
    const imported = token.actor && (await importActor(token.actor));
    if (!imported?.sheet) throw new Refusal(`${token.name} has no abilities that featroll can read. Leave it out.`);
    const sheet = { ...imported.sheet, name: token.name || imported.name };
    combatants.push({ id: token.uuid, side: sideOf(token), character: { sheet } });
    notes.push(faultsOf(imported).trim());
  }
  return { combatants, notes: [...new Set(notes)].filter(Boolean) };
}

function sideOf({ disposition }) {
  const { FRIENDLY, NEUTRAL, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  return { [FRIENDLY]: "heroes", [NEUTRAL]: "neutrals", [HOSTILE]: "villains" }[disposition] ?? "strangers";
}

/** The service points at a combatant by their place in the list, and the user knows them by name. */
function naming(combatants) {
  return (error) => {
    const named = (path, at) => `${combatants[at].character.sheet.name}'s `;
    error.message = error.message.replace(/^(?:combatants|add)\.(\d+)\.(?:character\.)?/, named);
    throw error;
  };
}

function cardsOf(fight) {
  return game.messages.filter((message) => keptOn(message).fight?.id === fight.id);
}

function isLast(fight) {
  return cardsOf(fight).every((card) => keptOn(card).fight.step <= fight.step);
}
