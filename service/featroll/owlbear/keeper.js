// Playing the fight, in the Judge's background page. Every job waits for the one before it.

import { nameIn } from "../console/words.js";
import { currentScene, fighting, inScene, keepScene } from "./fight.js";
import OBR from "./generated/sdk.js";
import { shareEvents } from "./log.js";
import { newId } from "./messages.js";
import { labelled, named } from "./names.js";
import { viewsOf } from "./publishing.js";
import { isKeeper, serveRequests } from "./requests.js";
import { findToken, hasCharacter, isPlayers, mayPlay, refresh, room, watch } from "./room.js";
import { changeTokens, saveCharacters, saveFight } from "./saving.js";
import { post } from "./service.js";
import { bubbleOn, changesOnTable, metersPerPixel, placeOf, updateTable } from "./table.js";

const MOST_UNDOS = 50;
const MOVED_ON = "Someone else moved first, so this was not played.";

const PLAYERS_JOBS = { act, order, change };
const JUDGES_JOBS = { ...PLAYERS_JOBS, start, edit, join, leave, share, undo, close, discard };

let queue = Promise.resolve();
// The fight's `id` and `document` before each of its latest moves.
let earlier = [];

export function keepFights() {
  serveRequests((job, input, sender) =>
    inTurn(() => {
      const jobs = sender.role === "GM" ? JUDGES_JOBS : PLAYERS_JOBS;
      if (!Object.hasOwn(jobs, job)) throw new Error("Only the Judge may do that.");
      return jobs[job](input, sender);
    }),
  );
  const onTable = ({ id, position, visible, character }) => character && [id, position, visible, character.forPlayers, character.isSealed];
  watch(
    () => isKeeper() && [room.fight?.id, room.fight?.isSealed, room.tokens.map(onTable).filter(Boolean)],
    () => isKeeper() && inTurn(catchUp).catch(tellJudge),
  );
}

function inTurn(work) {
  const done = queue.then(refresh).then(() => {
    if (!isKeeper()) throw new Error("Another Judge has taken the fight over. Try again.");
    return work();
  });
  queue = done.catch(() => {});
  return done;
}

function tellJudge(error) {
  return OBR.notification.show(`featroll: ${error.message}`, "WARNING");
}

/** Seal what is the Judge's and still plain, and tell the fight what has changed among the tokens. */
async function catchUp() {
  const plain = room.tokens.filter((token) => hasCharacter(token) && !token.character.forPlayers && !token.character.isSealed);
  await saveCharacters(new Map(plain.map(({ id, character }) => [id, character])));
  const { fight } = room;
  if (!fight?.document) return;
  const scene = await currentScene();
  const changes = scene.prompt ? changesOnTable(scene, await scaleOf(scene)) : [];
  const isWithdrawn = ({ id }) => !isPlayers(id) && !fight.judges.includes(id);
  if (changes.length > 0) await advance(fight, untold(await step(fight, "edit", { changes })));
  else if (!fight.isSealed || scene.combatants.some(isWithdrawn)) await advance(fight, { scene, events: [] });
}

const scaleOf = (scene) => (scene.mapped ? metersPerPixel(() => scene.unit) : null);
const untold = (result) => ({ ...result, events: result.events.filter(({ action }) => action !== "edit") });

/** The fight and its scene, if they are still as the sender saw them. */
async function opened({ id, move }) {
  const { fight } = room;
  if (fight?.locked) throw new Error("This fight is under another of the Judge's phrases.");
  const scene = await currentScene();
  if (!scene || fight.id !== id || scene.move !== move) throw new Error(MOVED_ON);
  return { fight, scene };
}

/** No house rules are named, so the fight keeps those that it began with. */
function step({ document }, operation, input) {
  return post(`/v1/scene/${operation}`, { ...input, scene: { document } });
}

async function play(fight, result) {
  const undos = [...earlier.filter(({ id }) => id === fight.id), { id: fight.id, document: fight.document }].slice(-MOST_UNDOS);
  await advance(fight, result, undos);
}

async function advance(from, { scene, events, caveats = [] }, undos = earlier) {
  const before = from && (await currentScene());
  const id = from?.id ?? newId();
  const ids = scene.combatants.map((each) => each.id);
  const judges = ids.filter((each) => !findToken(each)?.character?.forPlayers || from?.judges?.includes(each));
  const players = ids.filter((each) => !judges.includes(each));
  const views = await viewsOf(scene, players);
  const bubbles = { ...Object.fromEntries(players.map((each) => [each, bubbleOn(findToken(each))])), ...from?.bubbles };
  const waitingFor = scene.prompt?.decidedBy;
  const canUndo = undos.at(-1)?.id === id;

  // The Judge may have opened another of Owlbear's scenes in the meantime.
  await refresh();
  const isElsewhere = from ? room.fight?.document !== from.document : room.fight || !findToken(scene.combatants[0].id);
  if (isElsewhere) throw new Error(MOVED_ON);
  const open = { id, views, waitingFor: players.includes(waitingFor) ? waitingFor : undefined };
  await saveFight(open, { document: scene.document, waitingFor, judges, bubbles, canUndo });
  keepScene(scene);
  earlier = undos;

  // The move stands once it is saved, so what fails after that is only the Judge's to hear of.
  await (async () => updateTable(scene, before, await scaleOf(scene)))().catch(tellJudge);
  await shareEvents(id, [...events, ...caveats.map((table) => note(scene, "caveat", "", table))]).catch(tellJudge);
}

/** A caveat is for the Judge alone, since it may tell what is on a villain's sheet. */
function note({ round }, action, summary, detail = summary) {
  return { round, action, success: null, color: null, summary, detail };
}

/** `combatants` are `{id, side, auto}`, with a token's id. `present` are those already in the fight. */
function withCharacters(combatants, scale, present = []) {
  const tokens = combatants.map(({ id }) => findToken(id));
  if (!tokens.every(hasCharacter)) throw new Error("One of those tokens has lost its character.");
  const taken = present.map(({ character }) => nameIn(character.document));
  return combatants.map((each, at) => ({
    ...each,
    name: labelled(tokens[at], tokens, taken),
    character: { document: tokens[at].character.document },
    hidden: !tokens[at].visible,
    at: scale ? placeOf(tokens[at], scale) : undefined,
  }));
}

async function start({ combatants, mapped }) {
  if (room.fight) throw new Error("This scene already has a fight.");
  const begin = (given, more) => post("/v1/scene/start", { combatants: given, houseRules: room.settings.houseRules, ...more });
  // Only a scene says how long the game's unit is, so a trial one is begun to ask.
  const gameUnit = async () => (await begin(withCharacters(combatants), { maxRounds: 1 })).scene.unit;
  await advance(null, await begin(withCharacters(combatants, mapped && (await metersPerPixel(gameUnit)))));
}

function checkMayPlay(id, sender) {
  if (!mayPlay(findToken(id), sender)) throw new Error("That character is not yours to play.");
}

async function act({ option, shift, ...seen }, sender) {
  const { fight, scene } = await opened(seen);
  checkMayPlay(scene.prompt?.decidedBy, sender);
  await play(fight, await step(fight, "act", { option, shift }));
}

async function order({ combatant, orders, ...seen }, sender) {
  checkMayPlay(combatant, sender);
  await edit({ ...seen, input: { changes: [{ combatant, orders }] } });
}

async function edit({ input, ...seen }) {
  const { fight } = await opened(seen);
  await play(fight, await step(fight, "edit", input));
}

async function join({ combatants, ...seen }) {
  const { scene } = await opened(seen);
  await edit({ ...seen, input: { add: withCharacters(combatants, await scaleOf(scene), scene.combatants) } });
}

async function leave({ combatant, ...seen }) {
  const { fight, scene } = await opened(seen);
  const result = await step(fight, "edit", { remove: [combatant] });
  await copyToTokens([inScene(scene, combatant)]);
  await play(fight, result);
}

/** Hand one of the Judge's characters to the players in the middle of the fight. */
async function share({ combatant }) {
  const { fight } = room;
  await advance({ ...fight, judges: fight.judges.filter((id) => id !== combatant) }, { scene: await currentScene(), events: [] });
}

async function undo(seen) {
  const { fight } = await opened(seen);
  if (earlier.at(-1)?.id !== fight.id) throw new Error("The earlier moves went when the room was closed.");
  const { scene } = await step(earlier.at(-1), "show");
  await advance(fight, { scene, events: [note(scene, "edit", "The Judge takes back the last move.")] }, earlier.slice(0, -1));
}

/** Take the fight off the scene, and leave everyone on their tokens as they are now. */
async function close(seen) {
  await copyToTokens((await opened(seen)).scene.combatants);
  await saveFight(null);
}

async function discard({ id }) {
  if (room.fight?.id !== id) throw new Error(MOVED_ON);
  await changeTokens(new Map(Object.entries(room.fight?.bubbles ?? {}).map(([token, bubble]) => [token, { bubble }])));
  await saveFight(null);
}

async function copyToTokens(combatants) {
  const saved = async ({ id, character: { document } }) => {
    const kept = findToken(id).character;
    return [id, { ...kept, forPlayers: isPlayers(id), document: await named(kept.game, document, kept.name) }];
  };
  await saveCharacters(new Map(await Promise.all(combatants.filter(({ id }) => hasCharacter(findToken(id))).map(saved))));
}

/** Save what a roll has changed. Each of `changed` is `{id, before, document, meters}`. */
async function change({ changed }, sender) {
  const { fight } = room;
  const [changes, resting] = [[], new Map()];
  for (const { id, before, document, meters } of changed) {
    checkMayPlay(id, sender);
    const [inFight, { character }] = [await fighting(id), findToken(id)];
    if ((inFight ?? character).document !== before) {
      throw new Error("Someone else changed the character at the same moment, so the roll does not count.");
    }
    if (inFight) changes.push({ combatant: id, character: { document } });
    else resting.set(id, { ...character, document, meters });
  }
  const result = changes.length > 0 && (await step(fight, "edit", { changes }));
  await saveCharacters(resting);
  // The roll's card says what changed, or is secret, so the edit itself goes untold.
  if (result) await play(fight, untold(result));
}
