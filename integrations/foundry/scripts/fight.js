// `/fight`: a scene among the selected tokens. The GM's client plays every move, one at a time, and players ask it to.

import { callWithDice } from "./dice.js";
import { cardOf, forgetFinished, loadFight, runningFights, saveFight } from "./fights.js";
import { followUp } from "./follow-ups.js";
import { naming, placed, selectedCombatants } from "./lineup.js";
import { metersIn, noSuchLength } from "./map.js";
import { audienceOf, keptOn, reporting } from "./messages.js";
import { publish } from "./publishing.js";
import { answer, ask } from "./queries.js";
import { Refusal } from "./refusal.js";
import { call } from "./service.js";
import { chosenGame, houseRules } from "./settings.js";
import { actorOf, changesOnTable, updateTable } from "./table.js";
import { chooseMode } from "./visibility.js";

const MOST_EVENTS = 300;
const MOST_UNDOS = 50;

let queue = Promise.resolve();
// The dice of a move that failed on its way, for when it is pressed again.
let unfinished = null;
// Each fight as it was before its latest moves.
const earlier = new Map();

export async function startFight(text) {
  if (!/^(without (a |the )?map)?$/i.test(text)) throw new Refusal("Select the tokens, and type just /fight, or /fight without map.");
  if (!game.user.isGM) throw new Refusal("Only the GM can start a fight.");
  const audience = audienceOf(chooseMode());
  const { combatants, notes } = await selectedCombatants([]);
  if (new Set(combatants.map(({ side }) => side)).size < 2) {
    throw new Refusal("Select tokens of two sides or more. A token's side is its Disposition, in its configuration.");
  }
  const input = { game: chosenGame(), ...houseRules(), combatants };
  const meters = text ? null : await gridUnit(input).catch(naming(combatants));
  const mapped = { ...input, combatants: placed(combatants, meters) };
  const played = await callWithDice("scene.start", mapped, [], audience).catch(naming(combatants));
  await begin({ id: foundry.utils.randomID(), audience, notes, meters }, played);
}

/** Only a scene says how long the game's own unit is, so a trial one is begun for a grid that is in no usual length. */
async function gridUnit(input) {
  const trial = async () => (await call("scene.start", { ...input, maxRounds: 1, seed: "trial" })).scene.unit;
  const meters = metersIn(canvas.scene) ?? metersIn(canvas.scene, await trial());
  if (!meters) throw noSuchLength(canvas.scene);
  return meters;
}

/** Go on from a card that holds its own scene, as those of version 1.0 do. */
export async function resumeFight(message) {
  const { id, document } = keptOn(message).fight;
  const shown = await call("scene.show", { scene: { document } });
  const audience = { whisper: message.whisper, blind: message.blind };
  await begin({ id, audience, notes: [] }, { ...shown, events: [] });
}

function begin(fight, played) {
  return inTurn(async () => {
    await forgetFinished();
    await settle({ ...fight, scene: null, events: [], latest: 0, caveats: [], seen: {} }, played);
  });
}

/** What a card's buttons do. `move` is the one that the card showed. */
export function buttonsOf(message, id, move) {
  const judging = (work) => (given) => onFight(id, move, (fight) => work(fight, given));
  const deciding = (name) => (input) =>
    loadFight(id) ? decide(name, { id, move, input }) : ask(message.author, "fight", { name, id, move, input });
  return {
    act: deciding("act"),
    order: deciding("order"),
    edit: judging((fight, input) => play(fight, "scene.edit", input)),
    join: judging(join),
    followUp: judging(async (fight, { at, left }) => {
      if (fight.scene.followUps.length !== left) throw new Refusal("That has been done already.");
      await followUp(fight, at);
      await saveFight(fight);
      await publish(fight);
    }),
    undo: earlier.get(id)?.length > 0 && judging(undo),
  };
}

export function answerPlayers() {
  answer("fight", ({ name, ...request }, user) => {
    const actor = actorOf(request.input.combatant);
    if (!actor?.hasPlayerOwner || !actor.testUserPermission(user, "OWNER")) {
      throw new Refusal("Only a token's owner, or the GM who started the fight, may decide for it.");
    }
    return decide(name, request);
  });
}

function decide(name, { id, move, input: { combatant, option, shift, orders } }) {
  return onFight(id, move, (fight) => {
    if (name === "order") return play(fight, "scene.edit", { changes: [{ combatant, orders }] });
    if (fight.scene.prompt?.decidedBy !== combatant) throw new Refusal("The fight is waiting for someone else.");
    return play(fight, "scene.act", { option, shift });
  });
}

/** Bring the fights up to date with a token, a wall or an actor that someone has changed. */
export function noticeChanges() {
  for (const { id } of runningFights()) {
    const look = async () => {
      const fight = loadFight(id);
      if (fight && (await catchUp(fight))) await publish(fight);
    };
    reporting(() => inTurn(look));
  }
}

function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

function onFight(id, move, work) {
  return inTurn(async () => {
    const fight = cardOf(id) && loadFight(id);
    if (!fight) throw new Refusal("This fight is kept in the browser that started it, which the GM is not using.");
    if (fight.scene.move === move) return work(fight);
    await publish(fight); // in case it was the card that fell behind
    throw new Refusal("The fight has moved on, so that was not played.");
  });
}

async function play(fight, operation, input) {
  const played = await step(fight, operation, input);
  earlier.set(fight.id, [...(earlier.get(fight.id) ?? []), structuredClone(fight)].slice(-MOST_UNDOS));
  await settle({ ...fight, latest: 0 }, played);
}

async function step({ scene: { document }, audience }, operation, input) {
  const move = JSON.stringify([document, input]);
  if (unfinished?.move !== move) unfinished = { move, rolls: [] };
  const played = await callWithDice(operation, { scene: { document }, ...input }, unfinished.rolls, audience);
  unfinished = null;
  return played;
}

async function join(fight) {
  const { combatants, notes } = await selectedCombatants(fight.scene.combatants);
  if (!combatants.length) throw new Refusal("Select a token that is not in the fight yet.");
  const noted = { ...fight, notes: [...new Set([...fight.notes, ...notes])] };
  await play(noted, "scene.edit", { add: placed(combatants, fight.meters) }).catch(naming(combatants));
}

function undo(fight) {
  const { scene, events } = earlier.get(fight.id).pop();
  const told = { round: scene.round, summary: "The GM takes back the last move." };
  return settle({ ...fight, events, latest: 0 }, { scene, events: [told], caveats: [] });
}

/** A move stands once it is saved, so what fails after that is the GM's to hear of, and stops nothing. */
async function settle(fight, played) {
  await take(fight, played);
  await reporting(() => catchUp(fight));
  await publish(fight);
}

async function take(fight, { scene, events, caveats }) {
  const before = fight.scene;
  const told = events.map(({ round, summary, detail, color }) => ({ round, summary, detail, color }));
  fight.scene = { ...scene, combatants: scene.combatants.map((each) => ({ ...each, character: null })) };
  fight.events = [...fight.events, ...told].slice(-MOST_EVENTS);
  fight.latest += told.length;
  fight.caveats = [...new Set([...fight.caveats, ...caveats])];
  await saveFight(fight);
  await reporting(() => updateTable(fight, before));
  await saveFight(fight);
}

/** Whether there was anything to tell the scene. Everyone can see the table, so the edit itself goes untold. */
async function catchUp(fight) {
  const changed = fight.scene.prompt && changesOnTable(fight);
  if (!changed) return false;
  try {
    const played = await step(fight, "scene.edit", changed.edit);
    fight.seen = changed.seen;
    await take(fight, { ...played, events: played.events.filter(({ action }) => action !== "edit") });
  } catch (error) {
    // What the rules refuse is said once, and not sent again.
    if (error.problem?.status === 422) await saveFight(Object.assign(fight, { seen: changed.seen }));
    throw error;
  }
  return true;
}
