// A line-up as the service takes it.

import { lookUp } from "../api.js";
import { findFighter, stockId } from "../stock.js";
import { enlist } from "./links.js";

// The seed is fixed so that a line-up always has the same estimate.
export const SEED = "line-up";

export const groundOf = (record) => ({ apart: "", things: [], hazards: [], ...record.ground });
export const present = (game, side) => side.members.filter(({ id }) => findFighter(game, id));
export const isReady = ({ game, record }) =>
  record.sides.filter((side) => present(game, side).some(({ bystander }) => !bystander)).length > 1;
export const isMapped = ({ game, record }) =>
  Boolean(groundOf(record).apart) || record.sides.some((side) => present(game, side).some(({ at }) => at));

/** `{input, links, names}`, where `input` suits `start` and `simulate`, and `names` has each combatant's by id. */
export function muster(fight, ground = groundOf(fight.record)) {
  const { game, record } = fight;
  const mapped = isMapped(fight);
  const placed = (list) => (list.length ? list.map((each) => (mapped ? each : { ...each, at: undefined })) : undefined);
  const input = { game: game.name, combatants: [], apart: ground.apart || undefined, things: placed(ground.things), hazards: placed(ground.hazards) };
  const all = { input, links: [], names: {} };
  for (const side of record.sides) {
    for (const { id, count, at, cover, bystander } of present(game, side)) {
      const fighter = findFighter(game, id);
      const terms = { side: side.name, auto: side.auto, at, cover, role: bystander ? "BYSTANDER" : undefined };
      const { combatants, links } = enlist(record, fighter, count, terms);
      input.combatants.push(...combatants);
      all.links.push(...links);
      all.names[id] = fighter.name;
      for (let number = 1; number <= count; number++) all.names[`${id}-${number}`] = `${fighter.name} ${number}`;
    }
  }
  return all;
}

/** The scene before anyone has moved: with nobody on `auto` or hurt, it stops at the first turn. */
export async function preview(game, input) {
  const combatants = input.combatants.map((each) => ({ ...each, auto: false, rested: true }));
  return (await lookUp(game.topics.scene.operations.start, { ...input, combatants, seed: SEED })).scene;
}

/** What each of a character's powers does in a fight. Only a scene says, so they meet their double. */
export async function powersOf(game, { document }) {
  const combatants = ["one", "other"].map((id) => ({ id, side: id, character: { document } }));
  return (await preview(game, { combatants })).combatants[0].powers;
}

export function newMember(id) {
  return { id, count: 1, bystander: id === stockId("Bystander") ? true : undefined };
}

/** Line up some of the stock cast in a street. */
export function setSample(record) {
  const member = (name, x, y, count = 1) => ({ ...newMember(stockId(name)), count, at: { x, y } });
  const [heroes, villains] = record.sides;
  heroes.members = [member("Old Bollard", 0, 0), member("Gale Petrel", 0, 8), member("Bystander", 14, 14)];
  villains.members = [member("Tinder Jane", 30, 0), member("Thug", 24, 8, 3)];
  [heroes.auto, villains.auto] = [false, true];
  record.ground = { apart: "", things: [{ id: "car", name: "a car", weight: "1 ton", at: { x: 4, y: -5 } }], hazards: [] };
}
