// The map of a fight in progress, on which the Judge moves anything and a player picks a point to move to.

import { button, fill, h } from "../dom.js";
import { drawMap, zoomButtons } from "./map.js";
import { asGiven } from "./scenery.js";

/** `{node, draw, show, isPlacing}`. `run(promise)` shows what comes of a move, and `act(option, terms)` plays one. */
export function battlefield(fight, run, act) {
  const body = h("div.stack");
  const node = h("details.card.battlefield", { open: true }, h("summary", null, "Map"), body);
  let map = null;
  let zoom = 1;
  let placing = false;

  async function place(piece, at) {
    const { kind, id, name } = piece;
    const input = kind === "combatant" ? { changes: [{ combatant: id, at }] } : { [`${kind}s`]: [{ ...asGiven(piece), at }] };
    placing = true;
    await run(fight.play({ operation: "edit", label: `Move ${name}`, input }));
    placing = false;
  }

  function draw(aim) {
    const { scene, record } = fight;
    const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
    node.hidden = !scene.mapped;
    map = scene.mapped ? drawMap(scene, { move: aim ? (_, to) => run(act({ ...aim, label: "Move to a point" }, { input: { to } })) : place, aim, zoom }) : null;
    const rezoom = (to) => {
      zoom = to;
      draw(aim);
    };
    const moves = scene.prompt?.options.filter(({ inputs }) => inputs.includes("to")) ?? [];
    const [furthest] = moves.sort((one, other) => other.reach - one.reach);
    const point = aim ? button("Cancel the move", () => draw(), { "data-key": "point" }) : furthest && button("Move to a point", () => aimFor(furthest), { "data-key": "point" });
    fill(body, map?.node, h("div.actions", null, point, zoomButtons(zoom, rezoom))).inert = Boolean(record.pending);
    show();
    [...node.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key)?.focus({ preventScroll: true });
  }

  /** With no option, the suggested one. */
  function show(option = fight.scene.prompt?.options[0]) {
    map?.show(option);
  }

  /** Ask where the actor goes with an option that takes a point. */
  function aimFor(option) {
    draw(option);
    node.querySelector(".token[aria-current]").focus({ preventScroll: true });
    node.scrollIntoView({ block: "nearest" });
  }

  return { node, draw, show, isPlacing: () => placing };
}
