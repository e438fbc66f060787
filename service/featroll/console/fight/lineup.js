// Picking sides, before a fight.

import { button, card, fill, h, warning } from "../dom.js";
import { findKept } from "../roster.js";
import { cast } from "./cast.js";
import { chances, refusal } from "./chances.js";
import { diceSetting } from "./dice.js";
import { enlist } from "./links.js";
import { sideColor } from "./parts.js";

const MOST_SIDES = 6;
const MOST_COPIES = 50;

function check(title, checked, key, set) {
  const box = h("input", { type: "checkbox", checked, "data-key": key, onchange: () => set(box.checked) });
  return h("label.check", null, box, title);
}

/** `{node, refresh}` */
export function lineUpScreen(fight) {
  const { game } = fight;
  const sidesNow = () => fight.record.sides;
  const present = (side) => side.members.flatMap((member) => (findKept(game, member.id) ? member : []));
  const manned = () => sidesNow().filter((side) => present(side).length);
  const colorOf = (side) => sideColor(sidesNow(), side);
  const characters = cast(fight, place, colorOf);
  const forecast = chances(game, () => sidesNow().map(({ name }) => name));
  const sides = h("div.lineup-sides");
  const settings = h("div.stack");
  const trouble = h("div.stack");
  const starter = button("Start the fight", start, { class: "primary" });
  let charted;

  function place(id, chosen) {
    fight.amend(() => {
      for (const side of sidesNow()) {
        const others = side.members.filter((member) => member.id !== id);
        side.members = side === chosen && others.length === side.members.length ? [...others, { id, count: 1 }] : others;
      }
    });
  }

  function lineUp() {
    const { saves } = fight.record;
    const all = { combatants: [], links: [], names: {} };
    for (const side of manned()) {
      for (const { id, count } of present(side)) {
        const kept = findKept(game, id);
        const { combatants, links } = enlist(kept, { side: side.name, auto: side.auto, count, saves });
        all.combatants.push(...combatants);
        all.links.push(...links);
        for (const each of combatants) all.names[each.id] = kept.name;
      }
    }
    return all;
  }

  async function start() {
    try {
      const { combatants, links, names } = await lineUp();
      if (fight.scene) return;
      await fight.play({ operation: "start", label: "Start the fight", input: { game: game.name, combatants }, links, names });
    } catch (error) {
      fill(trouble, warning(error));
    }
  }

  function drawMember(side, member) {
    const { name } = findKept(game, member.id);
    const step = (sign, by, words) => {
      const press = () => (member.count + by ? fight.amend(() => (member.count = Math.min(member.count + by, MOST_COPIES))) : place(member.id, side));
      return button(sign, press, { "aria-label": `${words} ${name}`, "data-key": `${words} ${member.id}` });
    };
    const copies = member.count > 1 && h("small.quiet", null, ` × ${member.count}, not saved`);
    return h("li", null, h("span", null, h("b", null, name), copies), step("−", -1, "One fewer"), step("+", 1, "One more"));
  }

  function drawSide(side, at) {
    const name = h("input", { value: side.name, maxlength: 40, "aria-label": `Name of side ${at + 1}`, "data-key": `name ${at}` });
    name.addEventListener("change", () => {
      const typed = name.value.trim();
      const free = typed && !sidesNow().some((other) => other !== side && other.name === typed);
      if (!free) {
        name.value = side.name;
        return fill(trouble, warning({ message: "Each side needs a name of its own." }));
      }
      // Drawing the sides again now would swallow the click that took the focus away.
      side.name = typed;
      fight.store();
      name.closest("section").ariaLabel = typed;
      for (const toggle of characters.node.querySelectorAll(`.toggles > :nth-child(${at + 1})`)) fill(toggle, typed);
      chart();
    });
    const drop = () => fight.amend((record) => record.sides.splice(at, 1));
    return h(
      "section.lineup-side",
      { ...colorOf(side), "aria-label": side.name },
      h("div.heading", null, name, sidesNow().length > 2 && button("×", drop, { "aria-label": `Remove side ${at + 1}` })),
      present(side).length ? h("ul", null, present(side).map((member) => drawMember(side, member))) : h("p.quiet", null, "Nobody yet."),
      check("They play themselves", side.auto, `auto ${at}`, (auto) => fight.amend(() => (side.auto = auto))),
    );
  }

  function addSide() {
    const names = Array.from({ length: MOST_SIDES }, (_, at) => `Side ${sidesNow().length + at + 1}`);
    const name = names.find((each) => !sidesNow().some((side) => side.name === each));
    fight.amend((record) => record.sides.push({ name, auto: true, members: [] }));
  }

  function chart() {
    const everyone = (side) => present(side).map(({ id, count }) => [findKept(game, id).document, count]);
    const now = JSON.stringify(manned().map((side) => [side.name, everyone(side)]));
    if (now !== charted) forecast.show(manned().length > 1 ? lineUp : "Put someone on each of two sides.");
    charted = now;
  }

  function refresh() {
    const { record, problem, receipt, unsaved } = fight;
    characters.refresh();
    fill(sides, record.sides.map(drawSide));
    adder.hidden = record.sides.length >= MOST_SIDES;
    const saving = (saves) => fight.amend(() => (record.saves = saves));
    fill(settings, diceSetting(fight), check("Save the results to the kept sheets", record.saves, "saves", saving));
    fill(trouble, [problem, unsaved].filter(Boolean).map((error) => refusal(game, error)));
    if (saved.firstChild !== receipt) fill(saved, receipt);
    const redo = fight.redoable && button("Redo the start of the fight", () => fight.redo(), { "data-once": true });
    fill(back, redo, record.closed && button("Back to the last fight", () => fight.reopen())).hidden = !back.firstChild;
    starter.disabled = manned().length < 2;
    chart();
  }

  const saved = h("div");
  const back = h("div.actions");
  const adder = button("Add a side", addSide, { "data-key": "add side" });
  const node = h(
    "div.lineup",
    null,
    h("div.wide.stack", null, saved, back),
    characters.node,
    card("Sides", sides, h("div.actions", null, adder)),
    card("Who would win", forecast.node, settings, trouble, starter),
  );
  return { node, refresh };
}
