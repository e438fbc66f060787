// Picking sides, before a fight.

import { button, card, fill, h, warning } from "../dom.js";
import { loadStock, stock } from "../stock.js";
import { cast } from "./cast.js";
import { chances, refusal } from "./chances.js";
import { diceSetting } from "./dice.js";
import { groundCard } from "./ground.js";
import { check, drawMember } from "./member.js";
import { isReady, muster, newMember, present, setSample } from "./muster.js";
import { sideColor } from "./parts.js";

const MOST_SIDES = 6;

/** `{node, refresh}` */
export function lineUpScreen(fight) {
  const { game } = fight;
  const sidesNow = () => fight.record.sides;
  const colorOf = (side) => sideColor(sidesNow(), side);
  const characters = cast(fight, place, colorOf);
  const ground = groundCard(fight);
  const forecast = chances(fight);
  const sides = h("div.lineup-sides");
  const settings = h("div.stack");
  const trouble = h("div.stack");
  const starter = button("Start the fight", start, { class: "primary" });

  function place(id, chosen) {
    fight.amend(() => {
      for (const side of sidesNow()) {
        const others = side.members.filter((member) => member.id !== id);
        side.members = side === chosen && others.length === side.members.length ? [...others, newMember(id)] : others;
      }
    });
  }

  function start() {
    fight.play({ operation: "start", label: "Start the fight", ...muster(fight) });
  }

  function playSample() {
    setSample(fight.record);
    start();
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
      forecast.refresh();
    });
    const members = present(game, side).map((member) => drawMember(fight, member, () => place(member.id, side)));
    const drop = () => fight.amend((record) => record.sides.splice(at, 1));
    return h(
      "section.lineup-side",
      { ...colorOf(side), "aria-label": side.name },
      h("div.heading", null, name, sidesNow().length > 2 && button("×", drop, { "aria-label": `Remove side ${at + 1}` })),
      members.length ? h("ul", null, members) : h("p.quiet", null, "Nobody yet."),
      check("They play themselves", side.auto, `auto ${at}`, (auto) => fight.amend(() => (side.auto = auto))),
    );
  }

  function addSide() {
    const names = Array.from({ length: MOST_SIDES }, (_, at) => `Side ${sidesNow().length + at + 1}`);
    const name = names.find((each) => !sidesNow().some((side) => side.name === each));
    fight.amend((record) => record.sides.push({ name, auto: true, members: [] }));
  }

  function refresh() {
    const { record, problem, receipt, unsaved } = fight;
    const setting = (title, key, checked, disabled) => check(title, checked, key, (on) => fight.amend(() => (record[key] = on)), disabled);
    characters.refresh();
    fill(sides, record.sides.map(drawSide));
    adder.hidden = record.sides.length >= MOST_SIDES;
    fill(
      settings,
      diceSetting(fight),
      setting("Everyone starts at full Health", "rested", record.rested),
      setting("Save the results to the kept sheets", "saves", record.saves && !record.rested, record.rested),
    );
    fill(trouble, [problem, unsaved].filter(Boolean).map((error) => refusal(game, error)));
    if (saved.firstChild !== receipt) fill(saved, receipt);
    const redo = fight.redoable && button("Redo the start of the fight", () => fight.redo(), { "data-once": true });
    fill(back, redo, record.closed && button("Back to the last fight", () => fight.reopen())).hidden = !back.firstChild;
    sample.hidden = !stock(game).length || record.sides.some((side) => present(game, side).length);
    starter.disabled = !isReady(fight);
    ground.refresh();
    forecast.refresh();
  }

  const saved = h("div");
  const back = h("div.actions");
  const adder = button("Add a side", addSide, { "data-key": "add side" });
  const invitation = h("span.quiet", null, "Two heroes against a blaster and her thugs. Or pick your own sides below.");
  const sample = h("div.actions.sample", null, button("Play a sample fight", playSample, { class: "primary" }), invitation);
  const node = h(
    "div.lineup",
    null,
    h("div.wide.stack", null, saved, back, sample),
    characters.node,
    h("div.stack", null, card("Sides", sides, h("div.actions", null, adder)), ground.node),
    card("Who would win", forecast.node, settings, trouble, starter),
  );
  if (!stock(game).length) loadStock(game).then(() => fight.onChange(), characters.complain);
  return { node, refresh };
}
