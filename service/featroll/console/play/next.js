// What a result leads to: its follow-ups, its Extras, and the damage after a hit.

import { call } from "../api.js";
import { nextDie } from "../dice.js";
import { button, fill, h } from "../dom.js";
import { buildForm } from "../form/form.js";
import { whileTyping } from "../form/running.js";
import { report } from "../report.js";
import { findKept, KEPT, keptInput, sheetOf, watchRoster } from "../roster.js";
import { has, holdsFollowUps, isCharacter, members, takenBy } from "../schema.js";
import { sheetIn } from "../sheet/differences.js";
import { label } from "../words.js";

const PARTS = ["character", "attacker", "target"];

/**
 * Buttons for what follows a `played` call. Each opens a short form in its place, which `play(form, operation, options)`
 * runs. `onPlayed()` is called once one has been.
 */
export function drawNext(operation, played, play, onPlayed) {
  const { game } = operation;
  const { result } = played;
  const context = { game, cast: castOf(game, played), play, onPlayed };
  const node = h("div.stack");
  const add = (title, steps, most) => steps.length && node.append(group(title, steps, context, most));
  for (const [key] of members(operation.result).filter(([, shape]) => holdsFollowUps(shape))) {
    const most = (key === "extras" && result.extraCount) || undefined;
    add(most ? `Extras: choose ${most}` : "Next", result[key] ?? [], most);
  }
  damageSteps(operation, played).then((steps) => add("Damage", steps, 1));
  return node;
}

/** Buttons for a kept character's `{operation, input, reason, onTaken}`. `onTaken(false)` follows an Undo. */
export function drawSteps(game, id, title, steps, play) {
  const cast = { has: () => true, id: () => id, name: () => null, update: () => {}, read: () => keptInput(game, id) };
  const own = steps.map((step) => ({ ...step, who: "CHARACTER", when: "NOW" }));
  return steps.length > 0 && group(title, own, { game, cast, play, onPlayed: () => {} });
}

/** Steps of which `most` may be taken. */
function group(title, steps, { game, cast, play, onPlayed }, most = Infinity) {
  let left = most;
  const row = (step) => {
    const item = h("div.stack.untaken", { tabindex: -1 });
    const done = () => {
      onPlayed();
      if (--left === 0) for (const other of list.querySelectorAll(":scope > .untaken")) other.remove();
    };
    const open = () => {
      const form = stepForm(game, step, cast, play, (outcome, isFirst) => {
        item.classList.remove("untaken");
        fill(item, h("h3", null, step.reason), outcome).focus();
        if (isFirst) done();
      });
      item.classList.add("opened");
      fill(item, h("h3", null, step.reason), form).querySelector("button.primary").focus();
    };
    if (step.input.debtId) whileOwed(game, cast.id(step.who.toLowerCase()), step.input.debtId, item);
    return fill(item, h("div.actions", null, button(step.reason, open), h("span.quiet", null, terms(step, cast))));
  };
  const list = h("div.next", { role: "group", "aria-label": title }, h("h3", null, title), steps.map(row));
  return list;
}

/** Show a payment's `row` only while its debt is on the kept sheet. */
function whileOwed(game, id, debtId, row) {
  if (!id) return;
  watchRoster(game, row, () => {
    const { debts = [] } = sheetIn(findKept(game, id)?.document);
    row.toggleAttribute("data-lapsed", !debts.some((debt) => debt.id === debtId));
  });
}

/** Everyone in a call as they now stand, by their part in it. */
function castOf(game, { input, result }) {
  const latest = Object.fromEntries(PARTS.map((part) => [part, result[part]?.document]));
  return {
    has: (part) => Boolean(input[part]),
    id: (part) => input[part]?.[KEPT],
    name: (part) => result[part]?.sheet?.name ?? findKept(game, input[part]?.[KEPT])?.name,
    update: (part, character) => (latest[part] = character?.document ?? latest[part]),
    read(part) {
      const id = input[part][KEPT];
      if (!id) return latest[part] ? { document: latest[part] } : input[part];
      return keptInput(game, id);
    },
  };
}

function terms({ who, when, days, optional }, cast) {
  const time = days ? `in ${days} days` : when !== "NOW" && label(when).toLowerCase();
  return [cast.name(who.toLowerCase()), time, optional && "optional"].filter(Boolean).join(" · ");
}

/** The form for one step. It asks only for what the call before it cannot supply. */
function stepForm(game, step, cast, play, show) {
  const operation = game.operations[step.operation.split(".")[1]];
  const parts = step.parts ?? { [PARTS.find((part) => has(operation.input, part))]: step.who.toLowerCase() };
  const filled = Object.keys(parts).filter((slot) => cast.has(parts[slot]));
  const isAsked = ([key, shape]) =>
    !(key in step.input) &&
    (shape.needed || isCharacter(shape) || (!filled.length && key in operation.example) || step.asks?.includes(key));
  const fixed = () => ({
    debtId: step.input.debtId,
    ...Object.fromEntries(filled.map((slot) => [slot, cast.read(parts[slot])])),
  });
  const oddsQuery = game.operations[operation.name === "payDebt" ? "debtPlan" : `${operation.name}Odds`];
  const odds = oddsQuery && filled.length > 0 && h("p.forecast", { role: "group", "aria-label": "Odds" });
  const form = buildForm(game, operation.input, {
    beforeSubmit: odds,
    front: members(operation.input)
      .filter(isAsked)
      .map(([key]) => key)
      .filter((key) => key !== "rolls"),
    omit: [...filled, "seed", "debtId"],
    last: ["rolls"],
    initial: step.input,
    keptId: filled.length ? cast.id(parts[filled[0]]) : undefined,
    submit: operation.rolls ? "Roll" : "Do it",
  });
  if (odds) {
    // The roll reports whatever is wrong.
    const ask = async (values) => call(oddsQuery, takenBy(oddsQuery, { ...fixed(), ...values })).catch(() => null);
    whileTyping(form, ask, (chances) => (fill(odds, chances?.summary).hidden = !chances));
  }
  play(form, operation, {
    fixed,
    onSaved: step.onTaken,
    show: ({ input, result, aftermath, again }) => {
      for (const slot of filled) cast.update(parts[slot], result[slot]);
      show(report(operation, input, result, { aftermath, folded: true }), !again);
    },
  });
  return form.node;
}

/** Where a hit and its damage are two calls: a step for each of the attacker's powers that the service would roll. */
async function damageSteps({ game, name }, { input, result }) {
  const { damage } = game.operations;
  if (name !== "attack" || !result.hit || !damage?.rolls || !has(damage.input, "attacker", "power")) return [];
  const { attacker, target } = input;
  const sheet = attacker?.document ? await sheetOf(game, attacker).catch(() => null) : attacker?.sheet;
  const names = sheet ? [...(sheet.powers ?? []).map((each) => each.name ?? each.power), "STR"] : [];
  const step = { operation: damage.id, who: "TARGET", when: "NOW" };
  const byPower = async (power) => {
    const rolls = await nextDie(damage, { attacker, target, power }, []).catch(() => null);
    const parts = { attacker: "attacker", target: "target" };
    return rolls && { ...step, reason: `Damage: ${power}`, input: { power }, parts };
  };
  const steps = (await Promise.all([...new Set(names)].map(byPower))).filter(Boolean);
  const reason = steps.length ? "Other damage" : "Roll damage";
  const asks = ["damage", "kind", target ? "damageType" : "defense"];
  return [...steps, { ...step, reason, input: {}, parts: { target: "target" }, asks }];
}
