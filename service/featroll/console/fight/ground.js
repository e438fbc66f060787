// The line-up's ground: how far apart the sides begin, or where each stands, and what lies about.

import { button, card, fill, h } from "../dom.js";
import { field } from "../form/inputs.js";
import { refusal } from "./chances.js";
import { drawMap, lengthInWords, zoomButtons } from "./map.js";
import { groundOf, isMapped, isReady, muster, preview } from "./muster.js";
import { sceneryButtons } from "./scenery.js";

const USUAL_GAP = 30; // meters, for a map that is asked for with no distance

const replacing = (list, entry) => (list.some(({ id }) => id === entry.id) ? list.map((each) => (each.id === entry.id ? entry : each)) : [...list, entry]);

/** `{node, refresh}` */
export function groundCard(fight) {
  const { game } = fight;
  const members = () => fight.record.sides.flatMap((side) => side.members);
  const change = (changes) => fight.amend((record) => (record.ground = { ...groundOf(record), ...changes }));
  const apart = h("input", { autocomplete: "off", "data-key": "apart", onchange: () => setApart(apart.value.trim()) });
  const picture = h("div.stack");
  const actions = h("div.actions");
  const scenery = h("div.actions");
  let scene = null;
  let zoom = 1;
  let drawn;
  let listed;

  function setApart(length) {
    for (const member of members()) member.at = undefined;
    change({ apart: length });
  }

  /** The scene with each gang as one piece, under its member's id. */
  function asPieces() {
    const piece = ({ id, count }) => {
      const first = scene.combatants.find((each) => each.id === (count > 1 ? `${id}-1` : id));
      return first ? { ...first, id, count, name: count > 1 ? first.name.replace(/ \d+$/, "") : first.name } : [];
    };
    return { ...scene, prompt: null, combatants: members().flatMap(piece), sideOrder: fight.record.sides.map(({ name }) => name) };
  }

  /** Everyone is pinned where they stand, or the others would be laid out afresh around the one who moved. */
  function move({ kind, id }, to) {
    const { combatants } = asPieces();
    const list = `${kind}s`;
    if (kind !== "combatant") return change({ [list]: groundOf(fight.record)[list].map((each) => (each.id === id ? { ...each, at: to } : each)) });
    for (const member of members()) member.at = member.id === id ? to : combatants.find((each) => each.id === member.id)?.at;
    change({ apart: "" });
  }

  async function save(list, entry) {
    const ground = groundOf(fight.record);
    const changes = { [list]: replacing(ground[list], entry) };
    if (isReady(fight)) await preview(game, muster(fight, { ...ground, ...changes }).input);
    change(changes);
  }

  async function remove(list, { id }) {
    change({ [list]: groundOf(fight.record)[list].filter((each) => each.id !== id) });
  }

  function paint(content) {
    const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
    const usual = () => lengthInWords(Math.max(Math.round(USUAL_GAP / scene.unit.meters), 1) * scene.unit.meters, scene.unit);
    const mapped = isMapped(fight);
    fill(picture, content ?? (scene?.mapped && drawMap(asPieces(), { move, zoom }).node));
    fill(
      actions,
      scene?.mapped && zoomButtons(zoom, (to) => paint(void (zoom = to))),
      mapped ? button("No map", () => setApart(""), { "data-key": "map" }) : scene?.unit && button("Lay out a map", () => setApart(usual()), { "data-key": "map" }),
    );
    apart.placeholder = mapped ? "As on the map" : scene?.unit ? `Within reach, or e.g. ${usual()}` : "Within reach";
    [...node.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key)?.focus({ preventScroll: true });
  }

  async function refresh() {
    const ground = groundOf(fight.record);
    const input = isReady(fight) && muster(fight).input;
    const now = JSON.stringify(input);
    if (document.activeElement !== apart) apart.value = ground.apart;
    if (listed !== (listed = JSON.stringify([ground.things, ground.hazards]))) fill(scenery, sceneryButtons(game, ground, { scene: () => scene, save, remove }));
    if (now === drawn) return;
    drawn = now;
    const answer = input && (await preview(game, input).catch((error) => error));
    if (now !== drawn) return;
    const failed = answer instanceof Error;
    scene = (!failed && answer) || null;
    // The estimate says what is wrong with a combatant.
    paint(failed && !answer.field?.startsWith("combatants") ? refusal(game, answer) : null);
  }

  const node = card("Ground", field("The sides begin this far apart", {}, apart), picture, actions, scenery);
  return { node, refresh };
}
