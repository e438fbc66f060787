// The fight that the Owlbear scene holds, as this player may see it. Until it is closed, it has the current copy of
// everyone in it.

import { findToken, mayPlay, room } from "./room.js";
import { post } from "./service.js";

let latest = {};

/** The whole scene for a Judge who has the phrase, and a side's view for anyone else. Null if there is neither. */
export async function currentScene() {
  const { fight } = room;
  if (!fight || fight.fault) return null;
  if (!room.isJudge || fight.locked) return ownView(fight.views ?? []);
  const { document } = fight;
  if (latest.document !== document) {
    const scene = post("/v1/scene/show", { scene: { document } }).then((result) => result.scene);
    latest = { document, scene };
    scene.catch(() => (latest = {}));
  }
  return latest.scene;
}

/** Spare the service from showing a scene that it has just sent. */
export function keepScene(scene) {
  latest = { document: scene.document, scene };
}

function ownView(views) {
  const isMine = (id) => mayPlay(findToken(id));
  const asked = views.find(({ prompt }) => prompt?.options?.length > 0 && isMine(prompt.decidedBy));
  const own = views.find(({ combatants }) => combatants.some(({ id, character }) => character && isMine(id)));
  return asked ?? own ?? views.at(-1) ?? null;
}

export function inScene(scene, tokenId) {
  return scene?.combatants.find(({ id }) => id === tokenId);
}

/** The token's character as the fight has it, if it is in the fight. */
export async function fighting(tokenId) {
  if (room.fight && !room.fight.fault && !room.isJudge && !room.fight.views) {
    throw new Error("The Judge must enter a phrase before the fight on this scene can go on.");
  }
  const scenes = room.isJudge && !room.fight?.locked ? [await currentScene()] : (room.fight?.views ?? []);
  return scenes.map((scene) => inScene(scene, tokenId)?.character).find(Boolean);
}
