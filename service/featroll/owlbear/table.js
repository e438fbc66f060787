// Keeping a scene and Owlbear's tokens in step: where they stand, whether they are hidden, and their Health.

import { asking } from "./asking.js";
import { inScene } from "./fight.js";
import OBR from "./generated/sdk.js";
import { findToken, isPlayers } from "./room.js";
import { BUBBLES, bubbleOf, changeTokens } from "./saving.js";

const LENGTHS = [
  [/^(m|meters?|metres?)$/, 1],
  [/^(ft|foot|feet|')$/, 0.3048],
  [/^(yds?|yards?)$/, 0.9144],
  [/^(km|kilometers?|kilometres?)$/, 1000],
  [/^(mi|miles?)$/, 1609.344],
];
// The service rounds what it sends.
const NEAR_METERS = 0.02;

/** The meters in one of the scene's pixels. `gameUnit()` gives the game's own unit, for a grid that is marked in that. */
export async function metersPerPixel(gameUnit) {
  const { grid } = OBR.scene;
  const [dpi, { parsed }] = await asking("show the grid", () => Promise.all([grid.getDpi(), grid.getScale()]));
  const unit = parsed.unit.trim().toLowerCase().replace(/\.$/, "");
  let meters = LENGTHS.find(([names]) => names.test(unit))?.[1];
  if (!meters) {
    const own = await gameUnit();
    if ([own?.name, own?.plural].some((name) => name?.toLowerCase() === unit)) meters = own.meters;
  }
  if (!(meters * parsed.multiplier > 0)) {
    const cause = `The grid's scale, ${parsed.multiplier}${parsed.unit}, is no length that featroll knows.`;
    throw new Error(`${cause} Give it one such as 5ft or 2m, or fight without the map.`);
  }
  return (meters * parsed.multiplier) / dpi;
}

export function placeOf({ position }, scale) {
  return { x: position.x * scale, y: position.y * scale };
}

const isNear = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < NEAR_METERS;

/** The `changes` that tell the scene which tokens have been dragged, hidden or shown. Owlbear has no height to tell. */
export function changesOnTable(scene, scale) {
  const change = ({ id, at, hidden }) => {
    const token = findToken(id);
    const now = scale && at && placeOf(token, scale);
    const moved = now && !isNear(now, at) && { at: { ...now, z: at.z } };
    const veiled = token.visible === hidden && { hidden: !hidden };
    return moved || veiled ? [{ combatant: id, ...moved, ...veiled }] : [];
  };
  return scene.combatants.filter(({ id }) => findToken(id)).flatMap(change);
}

/** Put on the tokens whatever has changed since `before`. Anyone can read a bubble, so only players' tokens get one. */
export function updateTable(scene, before, scale) {
  const change = ({ id, at, hidden, meters }) => {
    const [token, was] = [findToken(id), inScene(before, id)];
    const hasMoved = scale && at && !isNear(at, placeOf(token, scale)) && !(was?.at && isNear(at, was.at));
    const bubble = isPlayers(id) && bubbleOf(meters);
    const fields = {
      ...(hasMoved && { position: { x: at.x / scale, y: at.y / scale } }),
      ...(hidden !== was?.hidden && token.visible === hidden && { visible: !hidden }),
      ...(bubble && JSON.stringify(bubble) !== JSON.stringify(bubbleOn(token)) && { bubble }),
    };
    return Object.keys(fields).length > 0 ? [[id, fields]] : [];
  };
  return changeTokens(new Map(scene.combatants.filter(({ id }) => findToken(id)).flatMap(change)));
}

/** Bubbles takes a missing figure as 0. */
export function bubbleOn({ metadata }) {
  return { health: metadata[BUBBLES]?.health ?? 0, "max health": metadata[BUBBLES]?.["max health"] ?? 0 };
}
