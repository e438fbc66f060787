// Between Foundry's canvas, in pixels, and a scene's map, in meters.

import { Refusal } from "./refusal.js";

const LENGTHS = [
  [/^(m|meters?|metres?)$/, 1],
  [/^(ft|foot|feet|')$/, 0.3048],
  [/^(yds?|yards?)$/, 0.9144],
  [/^(km|kilometers?|kilometres?)$/, 1000],
  [/^(mi|miles?)$/, 1609.344],
];
// How far from a token's middle its corners are looked for, as a share of its size.
const CORNER = 0.4;

const unitsOf = ({ grid }) => grid.units.trim().toLowerCase().replace(/\.$/, "");

/** The meters in one of the grid's units. `own` is the game's unit, for a grid that is marked in that. */
export function metersIn(map, own) {
  const units = unitsOf(map);
  const isOwn = own && [own.name, own.plural].some((name) => name.toLowerCase() === units);
  return isOwn ? own.meters : LENGTHS.find(([names]) => names.test(units))?.[1];
}

export function noSuchLength(map) {
  const cause = `The grid's unit, "${map.grid.units}", is no length that featroll knows.`;
  return new Refusal(`${cause} Give it one such as ft, m or areas, or type /fight without map.`);
}

/** A token's own fields are those of its animation while it glides, so its stored ones are read. */
function spotOf(token) {
  const { x, y, elevation } = token.toObject();
  return { x, y, elevation };
}

const perPixel = ({ parent: { grid } }, meters) => (meters * grid.distance) / grid.size;

/** Where the token is, when the grid's unit is so many `meters`. */
export function placeOf(token, meters) {
  const spot = spotOf(token);
  const { x, y } = token.getCenterPoint(spot);
  return { x: x * perPixel(token, meters), y: y * perPixel(token, meters), z: Math.max(spot.elevation, 0) * meters };
}

/** Where the token goes for a place. Someone who is thrown off the canvas waits at its edge. */
function spotFor(token, at, meters) {
  const spot = spotOf(token);
  const center = token.getCenterPoint(spot);
  const along = (axis, length) => {
    const half = center[axis] - spot[axis];
    return Math.round(Math.min(Math.max(at[axis] / perPixel(token, meters), half), length - half) - half);
  };
  const { width, height } = token.parent.dimensions;
  const elevation = at.z ? Math.round((at.z / meters) * 100) / 100 : Math.min(spot.elevation, 0);
  return { x: along("x", width), y: along("y", height), elevation };
}

export function standsAt(token, at, meters) {
  const [spot, wanted] = [spotOf(token), spotFor(token, at, meters)];
  return Math.hypot(spot.x - wanted.x, spot.y - wanted.y) < 3 && Math.abs(spot.elevation - wanted.elevation) < 0.05;
}

/** A wall stops it, as it would a token that is dragged. */
export async function moveTo(token, at, meters) {
  if (!standsAt(token, at, meters)) await token.move(spotFor(token, at, meters));
}

/** FULL if walls hide the token from all the `viewers`, and NONE if one of them sees all of it. */
export function coverOf(token, viewers) {
  const [center, { width, height }] = [token.getCenterPoint(spotOf(token)), token.getSize()];
  const offsets = [[0, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];
  const points = offsets.map(([x, y]) => ({ ...center, x: center.x + x * width * CORNER, y: center.y + y * height * CORNER }));
  const { sight } = CONFIG.Canvas.polygonBackends;
  const hiddenFrom = (viewer) => {
    const eye = viewer.getCenterPoint(spotOf(viewer));
    return points.filter((point) => sight.testCollision(eye, point, { type: "sight", mode: "any" })).length;
  };
  const fewest = viewers.length ? Math.min(...viewers.map(hiddenFrom)) : 0;
  return fewest === 0 ? "NONE" : fewest === points.length ? "FULL" : "PARTIAL";
}
