// The parts of a scene, drawn from the API's own objects. They keep no state and make no call, so any host can use them.

import { button, h } from "../dom.js";

const SIDE_COLORS = 6;
const KINDS = { ACTION: "Turn", REACTION: "Reaction", CHOICE: "Choice" };

/** A chance as a whole percentage. Only a certainty reads 0% or 100%. */
export function chanceInWords(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

/** Chances that sum to 1, as whole percentages that sum to 100. The largest remainders round up. */
export function sharesInWords(chances) {
  const wholes = chances.map((chance) => Math.floor(chance * 100 + 1e-9));
  const spare = 100 - wholes.reduce((sum, whole) => sum + whole, 0);
  const remainder = (at) => chances[at] * 100 - wholes[at];
  for (const at of [...chances.keys()].sort((one, other) => remainder(other) - remainder(one)).slice(0, spare)) wholes[at]++;
  const hedged = (whole, chance) => (whole === 0 && chance > 0 ? "<1" : whole === 100 && chance < 1 ? ">99" : whole);
  return wholes.map((whole, at) => `${hedged(whole, chances[at])}%`);
}

/** The sides of a scene. A host that adds a `sideOrder` keeps each side's place and color when someone changes sides. */
export function sidesOf({ combatants, sideOrder = [] }) {
  return [...new Set([...sideOrder, ...combatants.map(({ side }) => side)])];
}

/** The attribute that gives an element its side's color, as `--side`. */
export function sideColor(sides, side) {
  return { "data-side": sides.indexOf(side) % SIDE_COLORS };
}

function combatantOf(scene, id) {
  return scene.combatants.find((each) => each.id === id);
}

export function colorOf(scene, combatant) {
  return combatant ? sideColor(sidesOf(scene), combatant.side) : {};
}

/** This round's order of play. */
export function drawOrder(scene) {
  const now = scene.prompt && scene.order.find(({ done }) => !done);
  const place = (turn) => {
    const who = combatantOf(scene, turn.combatant);
    const marks = { "aria-current": turn === now && "step", "data-done": turn.done, "data-down": !who.standing };
    return h("li", { ...colorOf(scene, who), ...marks }, h("b", null, who.name), " ", h("small", null, turn.label));
  };
  return h("ol.fight-order", { "aria-label": "Order of play", tabindex: 0 }, scene.order.map(place));
}

function drawMeter({ name, current, full }, before) {
  const change = before ? current - before.current : 0;
  const share = (points) => Math.min(Math.max(points / full, 0), 1);
  const bar = { "aria-hidden": "true", "--left": share(current), "--was": share(current - Math.min(change, 0)) };
  return h(
    "div.fight-meter",
    { "data-meter": name, "data-low": full > 0 && current <= full / 4 },
    h("dt", null, name),
    h(
      "dd",
      null,
      change !== 0 && h("span.change", { "data-loss": change < 0 }, `${change > 0 ? "+" : "−"}${Math.abs(change)}`),
      h("b", null, String(current).replace("-", "−")),
      full !== null && h("span.full", null, `/${full}`),
    ),
    full > 0 && h("dd.gauge", bar),
  );
}

function drawStates({ standing, auto, states, role, cover, hidden, health }, saysAuto) {
  const words = [
    role === "BYSTANDER" ? "Bystander" : standing && auto && saysAuto && "Auto",
    hidden && "Hidden",
    cover && cover !== "NONE" && `${cover} cover`.toLowerCase(),
  ];
  const down = !standing && role !== "BYSTANDER" && h("li.fight-tag.down", null, health && health !== "DOWN" ? "Out" : "Down");
  const tags = [down, ...words.map((word) => word && h("li.fight-tag", null, word))].filter(Boolean);
  const state = ({ label }) => h("li.state", null, label);
  return tags.length + states.length > 0 && h("ul.fight-states", null, tags, states.map(state));
}

/**
 * Everyone's meters and states, side by side.
 * `before` is an earlier scene's combatants, to mark what has changed. `hidden(combatant)` keeps their meters off the
 * page, and `actions(combatant)` gives controls to put beside their name.
 */
export function drawCombatants(scene, { before = [], hidden = () => false, actions = () => null } = {}) {
  const sides = sidesOf(scene);
  const allAuto = (name) => scene.combatants.every(({ side, auto }) => auto || side !== name);
  const combatant = (each) => {
    const was = before.find(({ id }) => id === each.id)?.meters ?? [];
    const meter = (now) =>
      drawMeter(
        now,
        was.find(({ name }) => name === now.name),
      );
    return h(
      "li.fight-combatant",
      {
        "aria-label": each.name,
        "aria-current": each.id === scene.prompt?.combatant && "true",
        "data-down": !each.standing,
      },
      h("div.who", null, h("b", null, each.name), actions(each)),
      !hidden(each) && h("dl.fight-meters", null, each.meters.map(meter)),
      drawStates(each, !allAuto(each.side)),
    );
  };
  const side = (name) =>
    h(
      "section.fight-side",
      { ...sideColor(sides, name), "aria-label": name },
      h("h3", null, name, allAuto(name) && h("span", null, " · Auto")),
      h("ul", null, scene.combatants.filter((each) => each.side === name).map(combatant)),
    );
  const manned = sides.filter((name) => scene.combatants.some((each) => each.side === name));
  return h("div.fight-sides", null, manned.map(side));
}

/** What each of a combatant's powers does in this fight. */
export function drawPowers(powers) {
  const line = ({ name, use, note }) => h("li", { "data-use": use }, h("b", null, name), ": ", note);
  return powers.length ? h("ul.fight-powers", { "aria-label": "Powers" }, powers.map(line)) : h("p.hint", null, "No powers.");
}

/** Everyone's first meter in one line, with whoever must decide and their targets first. */
export function drawGlance({ combatants, prompt, sideOrder }) {
  const first = [prompt?.combatant, ...(prompt?.options ?? []).map(({ target }) => target)];
  const place = ({ id }) => (first.includes(id) ? first.indexOf(id) : first.length);
  const chip = (each) => {
    const { name, current, full } = each.meters[0];
    const marks = { title: name, "data-down": !each.standing, "--left": full > 0 ? Math.max(current / full, 0) : 1 };
    return h("li", { ...colorOf({ combatants, sideOrder }, each), ...marks }, h("span", null, each.name), h("b", null, String(current)));
  };
  const shown = combatants.filter(({ meters }) => meters.length).sort((one, other) => place(one) - place(other));
  return h("ul.fight-glance", { "aria-hidden": "true" }, shown.map(chip));
}

/**
 * The question and its options, or how the fight ended. `choose(option)` is called for the one that is pressed.
 * More options than `room` are folded by target.
 */
export function drawPrompt(scene, choose, { room = 6 } = {}) {
  const { prompt } = scene;
  if (!prompt) return drawEnding(scene);
  return h(
    "div.fight-prompt",
    { ...colorOf(scene, combatantOf(scene, prompt.combatant)), "data-kind": prompt.kind },
    h("p.fight-question", { tabindex: -1 }, h("span.fight-tag", null, KINDS[prompt.kind]), " ", prompt.question),
    drawOptions(scene, choose, room),
  );
}

/** The scene with each option that could as well be aimed at `target`, one of a gang, aimed at them. */
export function aimedAt(scene, target) {
  const turned = (option) => {
    const other = option.alike.find((each) => each.target === target);
    const label = other && option.label.replace(combatantOf(scene, option.target).name, () => combatantOf(scene, target).name);
    return other ? { ...option, ...other, label } : option;
  };
  return target ? { ...scene, prompt: { ...scene.prompt, options: scene.prompt.options.map(turned) } } : scene;
}

export function drawEnding(scene) {
  const color = scene.winner === null ? {} : sideColor(sidesOf(scene), scene.winner);
  const words = scene.winner === null ? "The fight is over, with no winner." : `Victory for ${scene.winner}!`;
  return h("p.fight-ending", { ...color, tabindex: -1 }, words);
}

function drawOptions(scene, choose, room) {
  const [suggested, ...others] = scene.prompt.options;
  const draw = (option) => {
    const odds = option.chance !== null && h("span.odds-of", null, h("b", null, chanceInWords(option.chance)), " ", h("small", null, option.chanceOf));
    const attributes = { class: "fight-option", "data-option": option.id, "data-suggested": option === suggested };
    const pressed = (event) => event.detail > 1 || choose(option); // a double click's second half is not a choice
    return button([h("span", null, option.label), " ", odds], pressed, { ...attributes, "--chance": option.chance });
  };
  const list = (options) => h("div.fight-options", null, options.map(draw));
  const targets = [...new Set(others.map(({ target }) => target))].sort(
    (one, other) => (one === null) - (other === null),
  );
  const against = (target) => others.filter((option) => option.target === target);
  if (others.length < room || targets.length < 2) return list([suggested, ...targets.flatMap(against)]);
  const ontoggle = ({ target }) => target.open && target.scrollIntoView({ block: "nearest" });
  const group = (target) => {
    const who = combatantOf(scene, target);
    const options = against(target);
    const heading = h("summary", null, who ? who.name : "Other moves", " ", h("small", null, options.length));
    return h("details.fight-group", { name: "fight-target", ontoggle, ...colorOf(scene, who) }, heading, list(options));
  };
  return [list([suggested]), targets.map(group)];
}

/** Events as lines, in the order given. `detailed` gives the Judge's lines, with figures that players should not see. */
export function drawEvents(events, { detailed = false } = {}) {
  const line = ({ action, success, color, summary, detail }) => {
    const marks = { "data-action": action, "data-success": success !== null && String(success) };
    const dot = h("span.dot", { "data-color": color?.toLowerCase(), "aria-hidden": "true" });
    return h("li", marks, dot, h("span", null, detailed ? (detail ?? summary) : summary));
  };
  return h("ol.fight-events", null, events.filter(({ summary }) => detailed || summary).map(line));
}

/** Every event so far, oldest first, drawn with the latest round on top. */
export function drawLog(events, roundWord = "round", options) {
  const rounds = [...new Set(events.map(({ round }) => round))].reverse();
  // A die is announced while Karma may be spent on it, and the event that settles it tells it again.
  const settled = events.filter(({ action }, at) => action !== "roll" || at === events.length - 1);
  const round = (number) => [
    h("h3", null, `${roundWord} ${number}`),
    drawEvents(settled.filter((event) => event.round === number), options),
  ];
  return h("div.fight-log", null, rounds.map(round));
}
