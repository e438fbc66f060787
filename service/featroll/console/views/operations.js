// Any operation, through the form that its schema describes.

import { call } from "../api.js";
import { button, card, changed, fill, h, option, prose } from "../dom.js";
import { buildForm } from "../form/form.js";
import { onSubmit, whileTyping } from "../form/running.js";
import { report } from "../report.js";
import { isCharacter, members, takenBy } from "../schema.js";
import { label } from "../words.js";
import { spendDice } from "./outcome.js";

const SHORT_FORM = 8;

export function operationsView(game, name) {
  const all = Object.values(game.operations);
  const chosen = game.operations[name] ?? all[0];
  const href = (operation) => `#/${game.name}/operations/${operation.name}`;
  const link = (operation) =>
    h(
      "a",
      { href: href(operation), title: operation.summary, "aria-current": operation === chosen && "page" },
      label(operation.name),
    );
  const picker = h(
    "select.picker",
    { "aria-label": "Operation" },
    all.map((each) => option(href(each), label(each.name))),
  );
  picker.value = href(chosen);
  picker.addEventListener("change", () => (location.hash = picker.value));
  const side = h("div", null, h("nav.list.long", { "aria-label": "Operations" }, all.map(link)), picker);
  const form = formOf(chosen, { draft: chosen.id, initial: chosen.example, submit: "Run" });
  return h("div.sided", null, side, operationCards(chosen, form, chosen.example));
}

/** A game's usual roll. It opens on the example without its dice, so that each press rolls afresh. */
export function mainRollView(operation) {
  const { rolls, seed, ...initial } = operation.example;
  const oddsQuery = operation.game.operations[`${operation.name}Odds`];
  const odds = oddsQuery && h("p.forecast", { role: "group", "aria-label": "Odds" });
  const options = { draft: `${operation.id}/main`, initial, beforeSubmit: odds, last: ["rolls"], submit: "Roll" };
  const form = formOf(operation, {
    ...options,
    titles: { rolls: "Your own dice" },
    placeholders: { rolls: "optional" },
  });
  if (oddsQuery) {
    // The odds may want other fields than the roll does, so their refusal is not the form's.
    const ask = (values) => call(oddsQuery, takenBy(oddsQuery, values)).catch(() => null);
    whileTyping(form, ask, (chances) => fill(odds, chances?.summary));
  }
  return operationCards(operation, form, initial, spendDice);
}

/** A long form shows what the example uses, what is required and its characters, and folds the rest. */
function formOf(operation, options) {
  const all = members(operation.input);
  const leading = all.filter(([key, shape]) => key in options.initial || shape.needed || isCharacter(shape));
  const front = all.length > SHORT_FORM && leading.length ? leading.map(([key]) => key) : undefined;
  return buildForm(operation.game, operation.input, { full: true, front, ...options });
}

function operationCards(operation, form, example, afterward) {
  const status = h("p.unseen", { role: "status" });
  const answer = h("div.stack", null, h("p.quiet", null, "The result will appear here."));
  onSubmit(form, async (values) => {
    fill(answer);
    const result = await call(operation, values);
    afterward?.(form);
    fill(status, result.summary);
    fill(answer, report(operation, values, result)).firstChild.scrollIntoView({ block: "nearest" });
  });
  const refill = (values) => () => {
    form.clear();
    form.write(values);
    changed(form.node);
  };
  const about = h(
    "div.actions",
    null,
    h("code.route", null, `POST ${operation.path}`),
    h("div.actions", null, button("Example", refill(example)), button("Clear", refill({}))),
  );
  const description = operation.description.split("\n\n").map((paragraph) => h("p", null, prose(paragraph)));
  const asking = card(label(operation.name), description, about, form.node);
  return h("div.columns", null, asking, card("Result", status, answer));
}
