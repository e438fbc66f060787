// Keeping a scene and Foundry's tokens and actors in step. A fight's `seen` has each actor's points, and each token's
// cover by walls, as they last were. That tells a change that someone has made from one of our own.

import { coverOf, moveTo, placeOf, standsAt } from "./map.js";
import { byHand } from "./marking.js";
import { pointsOn, writeTo } from "./points.js";

export function tokenOf(id) {
  return foundry.utils.fromUuidSync(id);
}

export function actorOf(id) {
  return tokenOf(id)?.actor;
}

/** Put on the table whatever has changed in the scene since `before`. */
export async function updateTable(fight, before) {
  for (const now of fight.scene.combatants.filter(({ id }) => actorOf(id))) {
    const was = before?.combatants.find(({ id }) => id === now.id);
    fight.seen[now.id] ??= { points: pointsOn(actorOf(now.id)) };
    await updateToken(fight, now, was);
    const notes = await updateActor(fight, now, was);
    fight.notes = [...new Set([...fight.notes, ...notes])];
  }
}

async function updateToken({ meters }, { id, at, hidden }, was) {
  const token = tokenOf(id);
  if (hidden !== was?.hidden && hidden !== token.hidden) await token.update({ hidden });
  if (meters && at && JSON.stringify(at) !== JSON.stringify(was?.at)) await moveTo(token, at, meters);
}

async function updateActor(fight, now, was) {
  const actor = actorOf(now.id);
  if (isShared(fight, actor)) return [`${actor.name} is linked to several tokens, so its sheet is left as it is.`];
  const { points: seen } = fight.seen[now.id];
  const last = (meter) => (was ? was.meters.find(({ name }) => name === meter)?.current : seen[meter]);
  const changed = now.meters.filter(({ name, current }) => (last(name) ?? current) !== current);
  const points = Object.fromEntries(changed.map(({ name, current }) => [name, current]));
  const [before, after] = [was?.states ?? [], now.states].map((states) => states.map(({ name }) => name));
  const left = await writeTo(actor, { points, before, after });
  for (const { name } of changed) seen[name] = pointsOn(actor)[name];
  return left.flatMap((meter) => byHand(now.name, [meter]));
}

function isShared({ scene }, actor) {
  return scene.combatants.filter(({ id }) => actorOf(id) === actor).length > 1;
}

/** The `edit` that tells the scene what has changed on the table, and the fight's `seen` after it. Null if nothing has. */
export function changesOnTable(fight) {
  const seen = structuredClone(fight.seen);
  const { combatants } = fight.scene;
  const remove = combatants.filter(({ id }) => !tokenOf(id)).map(({ id }) => id);
  const changes = combatants
    .filter(({ id }) => actorOf(id) && seen[id])
    .map((each) => ({ combatant: each.id, ...changedToken(fight, each, seen[each.id]), ...changedPoints(fight, each, seen[each.id]) }))
    .filter((change) => Object.keys(change).length > 1);
  return remove.length || changes.length ? { edit: { remove, changes }, seen } : null;
}

function changedToken(fight, combatant, seen) {
  const { meters } = fight;
  const token = tokenOf(combatant.id);
  const change = token.hidden === combatant.hidden ? {} : { hidden: token.hidden };
  if (!meters || !combatant.at) return change;
  if (!standsAt(token, combatant.at, meters)) change.at = placeOf(token, meters);
  // Foundry knows only the walls of the scene that is in view.
  if (fight.scene.prompt.kind !== "ACTION" || token.parent !== canvas.scene) return change;
  const cover = coverOf(token, viewersOf(fight.scene, combatant));
  // A move ends someone's cover, and cover that the rules gave them is not the walls' to take away.
  if (cover !== (change.at ? "NONE" : combatant.cover) && (cover !== "NONE" || seen.isWalled)) change.cover = cover;
  seen.isWalled = cover !== "NONE";
  return change;
}

/** A scene has one cover for each combatant. It is taken against whoever is to act, or else against all their foes. */
function viewersOf({ prompt, combatants }, { side }) {
  const foes = combatants.filter((each) => each.side !== side && each.standing && tokenOf(each.id));
  const acting = foes.filter(({ id }) => id === prompt.combatant);
  return (acting.length ? acting : foes).map(({ id }) => tokenOf(id));
}

function changedPoints(fight, combatant, seen) {
  const actor = actorOf(combatant.id);
  const points = pointsOn(actor);
  const meters = combatant.meters
    .filter(({ name }) => name in points && points[name] !== seen.points[name])
    .map(({ name, full }) => ({ name, current: Math.min(Math.max(points[name], 0), full ?? Infinity) }));
  seen.points = points;
  return meters.length && !isShared(fight, actor) ? { meters } : {};
}
