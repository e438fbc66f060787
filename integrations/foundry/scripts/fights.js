// The one copy of each fight. Foundry sends every document and world setting to every player, so it stays in the
// browser of the GM who started it.

import { keptOn } from "./messages.js";
import { MODULE } from "./settings.js";

const keyOf = (id) => `${game.world.id}/${id}`;
const stored = () => game.settings.get(MODULE, "fights");

export function registerFights() {
  game.settings.register(MODULE, "fights", { scope: "client", config: false, type: Object, default: {} });
}

/** A copy of the fight, if this browser runs it. */
export function loadFight(id) {
  return game.user.isGM ? structuredClone(stored()[keyOf(id)]) : undefined;
}

export async function saveFight(fight) {
  await game.settings.set(MODULE, "fights", { ...stored(), [keyOf(fight.id)]: fight });
}

/** The fights that this browser runs, and that are not over. */
export function runningFights() {
  const ours = Object.entries(game.user.isGM ? stored() : {}).filter(([key, { id }]) => key === keyOf(id));
  return ours.map(([, fight]) => fight).filter(({ id, scene }) => scene.prompt && cardOf(id));
}

/** A browser has little room, so this world's finished fights go when another starts. */
export async function forgetFinished() {
  const running = runningFights().map(({ id }) => id);
  const kept = Object.entries(stored()).filter(([key, { id }]) => key !== keyOf(id) || running.includes(id));
  await game.settings.set(MODULE, "fights", Object.fromEntries(kept));
}

export function cardOf(id) {
  return game.messages.contents.findLast((message) => keptOn(message).fight?.id === id);
}
