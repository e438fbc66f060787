// A scene's map. It keeps no state of the fight and makes no call, so any host can use it.

import { button, fill, h } from "../dom.js";
import { figure } from "../words.js";
import { colorOf } from "./parts.js";
import { frameFor, spreadOut } from "./frame.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_PX = 6;
const MOST_ZOOM = 16;

/** Meters in the game's own unit. */
export function lengthInWords(meters, unit) {
  const count = figure(Math.round((meters / unit.meters) * 10) / 10);
  return `${count} ${count === "1" ? unit.name : unit.plural}`;
}

const between = (one, other) => Math.hypot(one.x - other.x, one.y - other.y, (one.z ?? 0) - (other.z ?? 0));

/** "Tinder Jane" as TJ, and "Thug 12" as T12. */
function initials(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name];
  const number = words.length > 1 && /^\d+$/.test(words.at(-1)) ? words.pop() : "";
  return words.slice(0, number ? 1 : 2).map((word) => [...word][0]).join("").toUpperCase() + number;
}

function piecesOf({ combatants, things, hazards }) {
  const of = (kind, all) => all.filter(({ at }) => at).map((each) => ({ ...each, kind }));
  return [...of("hazard", hazards), ...of("thing", things), ...of("combatant", combatants)];
}

/**
 * `{node, show(option)}`, where `show` draws where an option leaves the actor and whom it is aimed at.
 *
 * - `move(piece, to)` is called when a piece is put down: a combatant, thing or hazard, with its `kind`.
 * - `aim` is an option that takes a point. Only the actor can then be moved, and their reach is drawn.
 * - `zoom` is how many times wider than the pieces the map is.
 */
export function drawMap(scene, { move, aim, zoom = 1 }) {
  const { prompt, unit } = scene;
  const pieces = piecesOf(scene);
  const actor = pieces.find(({ id }) => id === prompt?.combatant);
  const frame = frameFor([...pieces, ...(aim?.reach ? [{ at: actor.at, radius: aim.reach }] : [])], unit, zoom);
  const spots = new Map(spreadOut(pieces.map(({ at }) => frame.spotOf(at))).map((spot, at) => [pieces[at], spot]));
  const attacks = prompt?.kind === "ACTION" ? prompt.options.filter(({ action }) => action === "attack") : [];
  const inRange = new Set(attacks.flatMap(({ target, alike }) => [target, ...alike.map((each) => each.target)]));
  const at = ({ left, top }) => ({ "--x": left, "--y": top });
  const marks = h("div");
  const status = h("p.hint", { role: "status" });
  const tokens = new Map();
  let held = null;

  function describe(piece) {
    const away = actor && piece !== actor && `${lengthInWords(between(actor.at, piece.at), unit)} from ${actor.name}`;
    const cover = piece.cover && piece.cover !== "NONE" && `${piece.cover.toLowerCase()} cover`;
    const height = piece.at.z > 0 && `${lengthInWords(piece.at.z, unit)} up`;
    return [piece.name, height, cover, away, inRange.has(piece.id) && "in range"].filter(Boolean).join(", ");
  }

  function hold(piece) {
    held = piece ?? (aim ? actor : null);
    for (const [each, token] of tokens) token.ariaPressed = each === held;
    const names = pieces.filter(({ id }) => inRange.has(id)).map(({ name }) => name);
    const range = prompt?.kind === "ACTION" && (names.length ? `In range: ${names.join(", ")}. ` : "Nobody is in range. ");
    if (held) fill(status, `${describe(held)}. Tap where to, or use the arrow keys and Enter.`);
    else fill(status, range, "Drag a piece, or tap it and then the ground.");
  }

  function pointUnder({ clientX, clientY }, piece) {
    const box = ground.getBoundingClientRect();
    return { ...frame.pointOf({ left: (clientX - box.left) / box.width, top: (clientY - box.top) / box.height }), z: piece.at.z };
  }

  function drawToken(piece) {
    let to = null;
    let pressed = null;
    const float = (point) => {
      to = point;
      const { left, top } = to ? frame.spotOf(to) : spots.get(piece);
      token.style.setProperty("--x", left);
      token.style.setProperty("--y", top);
      if (to) fill(status, `${piece.name} moves ${lengthInWords(between(piece.at, to), unit)}.`);
    };
    const putDown = () => {
      const point = to;
      float(null);
      hold(null);
      move(piece, point);
    };
    const token = h(
      "button.token",
      {
        type: "button",
        ...at(spots.get(piece)),
        ...(piece.kind === "combatant" && piece.role !== "BYSTANDER" && colorOf(scene, piece)),
        title: describe(piece),
        "aria-label": describe(piece),
        "aria-current": piece === actor && "true",
        "data-kind": piece.kind,
        "data-key": `piece ${piece.id}`,
        "data-down": piece.standing === false,
        "data-aloft": piece.at.z > 0,
        "data-covered": Boolean(piece.cover) && piece.cover !== "NONE",
        "data-in-range": inRange.has(piece.id),
        disabled: Boolean(aim) && piece !== actor,
        onpointerdown: (event) => {
          pressed = event;
          token.setPointerCapture(event.pointerId);
        },
        onpointermove: (event) => {
          if (pressed && (to || Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > DRAG_PX)) float(pointUnder(event, piece));
        },
        onpointerup: () => {
          pressed = null;
          if (to) putDown();
          else hold(held === piece ? null : piece);
        },
        onpointercancel: () => float((pressed = null)),
        onblur: () => float(null),
        onkeydown: (event) => {
          const [across, down] = ARROWS[event.key] ?? [];
          const from = to ?? piece.at;
          if (across !== undefined) float({ x: from.x + across * frame.step, y: from.y + down * frame.step, z: from.z });
          else if (event.key === "Escape") hold(float(null));
          else if (["Enter", " "].includes(event.key)) (to ? putDown : hold)(piece);
          else return;
          event.preventDefault();
        },
      },
      piece.kind === "combatant" ? initials(piece.name) : piece.name.replace(/^(an?|the) /i, ""),
      piece.count > 1 && h("small", null, `×${piece.count}`),
    );
    tokens.set(piece, token);
    return token;
  }

  function show(option) {
    const from = actor && spots.get(actor);
    const end = option?.to && frame.spotOf(option.to);
    const target = pieces.find(({ id }) => id === (option?.target ?? option?.thing));
    const line = (kind, start, finish) => h(`span.${kind}`, { ...at(start), ...frame.lineFrom(start, finish) });
    if (!from || aim) return;
    fill(marks, end && [line("path", from, end), h("span.ghost", at(end))], target && target !== actor && line("sight", end || from, spots.get(target)));
  }

  const circle = (kind, center, radius) => h(`span.${kind}`, { ...at(frame.spotOf(center)), "--across": frame.share(2 * radius) });
  const corner = frame.spotOf({ x: 0, y: 0 }, false);
  const ground = h(
    "div.map-ground",
    {
      ...at(corner),
      "--square": frame.share(frame.square),
      ...(actor && colorOf(scene, actor)),
      onclick: (event) => {
        const piece = held;
        if (!piece || event.target.closest(".token")) return;
        hold(null);
        move(piece, pointUnder(event, piece));
      },
    },
    pieces.filter(({ kind }) => kind === "hazard").map((each) => circle("danger", each.at, each.radius)),
    aim?.reach && circle("reach", actor.at, aim.reach),
    marks,
    pieces.map(drawToken),
    h("span.scale", null, `A square is ${lengthInWords(frame.square, unit)}`),
  );
  hold(null);
  return { node: h("div.map", { role: "group", "aria-label": "Map" }, ground, status), show };
}

/** Buttons that call `set(zoom)`. */
export function zoomButtons(zoom, set) {
  return [
    button("Wider", () => set(zoom * 2), { disabled: zoom >= MOST_ZOOM, "data-key": "wider" }),
    zoom > 1 && button("Closer", () => set(zoom / 2), { "data-key": "closer" }),
  ];
}
