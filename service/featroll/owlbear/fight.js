// Playing the fight that the Owlbear scene holds. Until it is closed, it has the current copy of everyone in it.

import { call, request } from "../console/api.js";
import { nameIn } from "../console/words.js";
import { shareEvents } from "./log.js";
import { newId } from "./messages.js";
import { labelled, named } from "./names.js";
import { findToken, hasCharacter, refresh, room, saveCharacters, saveFight } from "./room.js";

let latest = {};

/** The fight as the service shows it, or null. Only its document is taken from the room. */
export async function currentScene() {
  if (!room.fight || room.fight.fault) return null;
  const { document } = room.fight;
  if (latest.document !== document) {
    const scene = request("/v1/scene/show", { scene: { document } }).then((result) => result.scene);
    latest = { document, scene };
    scene.catch(() => (latest = {}));
  }
  return latest.scene;
}

export function inScene(scene, tokenId) {
  return scene?.combatants.find(({ id }) => id === tokenId);
}

/** Owlbear has no lock, so look again just before writing. */
async function checkUnchanged(fight) {
  await refresh();
  if (room.fight?.document !== fight?.document) throw new Error("Someone else moved first, so this was not played.");
}

async function advance(from, { scene, events, caveats = [] }) {
  await checkUnchanged(from);
  const id = from?.id ?? newId();
  latest = { document: scene.document, scene };
  await saveFight({ id, document: scene.document, waitingFor: scene.prompt?.combatant });
  const notes = caveats.map((table) => note(scene, table, "caveat"));
  await shareEvents(id, [...events, ...notes]);
}

function note({ round }, summary, action) {
  return { round, action, success: null, color: null, summary };
}

/** `combatants` are `{id, side, auto}`, with a token's id. `present` are those already in the fight. */
function withCharacters(combatants, present = []) {
  const tokens = combatants.map(({ id }) => findToken(id));
  const taken = present.map(({ character }) => nameIn(character.document));
  return combatants.map((each, at) => ({
    ...each,
    name: labelled(tokens[at], tokens, taken),
    character: { document: tokens[at].character.document },
  }));
}

export async function startFight(combatants) {
  await advance(null, await call({ path: "/v1/scene/start" }, { combatants: withCharacters(combatants) }));
}

/** No house rules are named, so the fight keeps those that it began with. */
function step(fight, operation, input) {
  return request(`/v1/scene/${operation}`, { ...input, scene: { document: fight.document } });
}

export async function act(fight, input) {
  await advance(fight, await step(fight, "act", input));
}

export async function edit(fight, input) {
  await advance(fight, await step(fight, "edit", input));
}

export async function join(fight, scene, combatants) {
  await edit(fight, { add: withCharacters(combatants, scene.combatants) });
}

export async function leave(fight, combatant) {
  const result = await step(fight, "edit", { remove: [combatant.id] });
  await checkUnchanged(fight);
  await copyToTokens([combatant]);
  await advance(fight, result);
}

/** Check that the fight takes the characters that a roll has changed. Resolves to a function that puts them in. */
export async function prepareChanges(fight, changed) {
  const changes = changed.map(({ id, document }) => ({ combatant: id, character: { document } }));
  const result = await step(fight, "edit", { changes });
  // The roll's card says what changed, or is secret, so the edit itself goes untold.
  return () => advance(fight, { ...result, events: result.events.filter(({ action }) => action !== "edit") });
}

export async function goBack(fight, document) {
  const { scene } = await step({ document }, "show");
  await advance(fight, { scene, events: [note(scene, "The Judge takes back the last move.", "edit")] });
}

async function copyToTokens(combatants) {
  const saved = async ({ id, character: { document } }) => {
    const kept = findToken(id).character;
    return [id, { ...kept, document: await named(kept.game, document, kept.name) }];
  };
  await saveCharacters(new Map(await Promise.all(combatants.filter(({ id }) => hasCharacter(findToken(id))).map(saved))));
}

/** Take the fight off the scene, and leave `combatants` on their tokens as they are now. */
export async function closeFight(fight, combatants) {
  await checkUnchanged(fight);
  await copyToTokens(combatants);
  await saveFight(null);
}
