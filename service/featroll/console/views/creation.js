// Rolling up a hero. One seed fixes the dice, so the call can be made again with each answer that the player gives.

import { call } from "../api.js";
import { button, card, fill, h, warning } from "../dom.js";
import { buildForm } from "../form/form.js";
import { textInput } from "../form/inputs.js";
import { whileTyping } from "../form/running.js";
import { keepCharacters } from "../importing.js";
import { inWords } from "../plain.js";
import { report } from "../report.js";
import { newKeptId } from "../roster.js";
import { member } from "../schema.js";
import { drawSheet } from "../sheet/sheet.js";
import { recall, remember } from "../storage.js";
import { label } from "../words.js";

const UNNAMED = "New hero";
// These are asked one at a time. Any other choice is a field of the form.
const ASKED = ["origin", "raisedAbility", "identity", "powers", "talents", "contacts"];
const FEW_OPTIONS = 8;

/** The controls for one of the result's `choices`. `answer(undefined)` leaves it as the dice had it. */
function question({ field, question, options, count, chosen }, isList, answer) {
  const title = h("p.fight-question", { tabindex: -1 }, question);
  if (!isList && options.length > 0 && options.length <= FEW_OPTIONS) {
    const pick = (text) => button(text, () => answer(chosen.includes(text) ? undefined : text), { class: chosen.includes(text) && "primary", "data-once": true });
    return [title, h("div.actions", null, options.map(pick))];
  }
  const choices = options.length > 0 && (async () => options.map((value) => ({ value })));
  const boxes = Array.from({ length: count }, (_, at) => textInput(`${label(field)} ${at + 1}`, { maxLength: 200, default: choices ? "Rolled" : chosen[at] }, choices));
  if (choices) boxes.forEach((box, at) => box.write(chosen[at]));
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = boxes.flatMap((box) => box.read() ?? []);
    answer(typed.length && typed.join() !== chosen.join() ? (isList ? typed : typed[0]) : undefined);
  };
  const hint = h("p.hint", null, options.length ? "Keep what the dice gave, or pick others. Some fill two places." : "Name any that you want.");
  const next = h("div.actions", null, h("button.primary", { "data-once": true }, "Next"));
  return h("form.stack", { onsubmit }, title, hint, h("div.fields", null, boxes.map(({ node }) => node)), next);
}

/** `done(id, receipt)` is called when the hero is kept. */
export function creation(game, done) {
  const operation = game.operations.createCharacter;
  const stored = `creation.${game.name}`;
  const fresh = () => ({ seed: newKeptId(), answers: [] });
  // `answers` holds `[field]` or `[field, value]`, in the order in which they were given.
  let state = recall(stored, "sessionStorage") ?? fresh();
  const form = buildForm(game, operation.input, {
    front: ["name", "realName", "exceptional", "bodyWeight", "careers"],
    omit: ["seed", "rolls", ...ASKED],
    placeholders: { name: UNNAMED },
    initial: state.values,
  });
  const step = h("div.stack");
  const trouble = h("div.stack");
  const hero = h("div");
  const inputFor = ({ seed, answers }) => ({ name: UNNAMED, ...form.read(), ...Object.fromEntries(answers), seed });
  let asked;

  async function go(next) {
    try {
      const result = await call(operation, inputFor(next));
      [state, asked] = [next, null];
      form.clear();
      show(result);
      step.querySelector(".fight-question").focus();
    } catch (error) {
      fill(trouble, warning(error), error.suggestions?.length > 0 && h("p.hint", null, `Try ${error.suggestions.join(", ")}.`));
    }
  }

  /** A choice may be made while this is on its way, and the hero from before it must not come back. */
  async function preview() {
    const from = state;
    const result = await call(operation, inputFor(from));
    return from === state ? result : preview();
  }

  async function keep() {
    if (!form.read().name) return form.blame({ field: "name", message: "Give the hero a name." });
    try {
      const { character } = await call(operation, inputFor(state));
      const { ids, node } = keepCharacters(game, [character]);
      if (node.failed) return fill(trouble, node);
      remember(stored, null, "sessionStorage");
      done(ids[0], node);
    } catch (error) {
      form.blame(error);
    }
  }

  function show(result) {
    if (!result) return;
    const { character, choices = [], warnings = [] } = result;
    const open = choices.find(({ field }) => ASKED.includes(field) && !state.answers.some(([answered]) => answered === field));
    const answer = (value) => go({ ...state, answers: [...state.answers, value === undefined ? [open.field] : [open.field, value]] });
    const last = () => [h("p.fight-question", { tabindex: -1 }, "The hero is ready."), h("div.actions", null, button("Keep this hero", keep, { class: "primary", "data-once": true }))];
    remember(stored, { ...state, values: form.read() }, "sessionStorage");
    // The same question keeps what has been typed in it.
    if (asked !== (asked = JSON.stringify(open ?? "none"))) fill(step, open ? question(open, Boolean(member(operation.input, open.field).items), answer) : last());
    back.hidden = !state.answers.length;
    fill(trouble, warnings.map((text) => h("p.caveat", null, inWords(text))));
    const working = report(operation, inputFor(state), result, { body: null, folded: true }).slice(1);
    fill(hero, h("section.card.sheet", { "aria-label": "The hero so far" }, h("h2", null, character.sheet.name), drawSheet(game, character), working));
  }

  const back = button("Back", () => go({ ...state, answers: state.answers.slice(0, -1) }), { hidden: true });
  const again = button("Roll another", () => go(fresh()), { "data-once": true });
  whileTyping(form, preview, show);
  return h("div.columns", null, card("Roll up a hero", form.node, step, trouble, h("div.actions", null, back, again)), hero);
}
