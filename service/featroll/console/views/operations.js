// Any operation, through the form that its schema describes.

import { call } from "../api.js";
import { button, card, fill, h, option, prose } from "../dom.js";
import { buildForm } from "../form/form.js";
import { onSubmit } from "../form/running.js";
import { report } from "../report.js";
import { label } from "../words.js";
import { spendDice } from "./outcome.js";

export function operationsView(game, name) {
  const all = Object.values(game.operations);
  const chosen = game.operations[name] ?? all[0];
  const href = (operation) => `#/${game.name}/operations/${operation.name}`;
  const link = (operation) =>
    h("a", { href: href(operation), title: operation.summary, "aria-current": operation === chosen && "page" }, label(operation.name));
  const picker = h("select.picker", { "aria-label": "Operation" }, all.map((each) => option(href(each), label(each.name))));
  picker.value = href(chosen);
  picker.addEventListener("change", () => (location.hash = picker.value));
  const side = h("div", null, h("nav.list.long", { "aria-label": "Operations" }, all.map(link)), picker);
  return h("div.sided", null, side, operationCards(chosen, { draft: chosen.id, initial: chosen.example, submit: "Run" }));
}

/** A game's usual roll. It opens on the example without its dice, so that each press rolls afresh. */
export function mainRollView(operation) {
  const { rolls, seed, ...initial } = operation.example;
  const front = [...new Set([...Object.keys(initial), ...(operation.input.required ?? [])])];
  const options = { draft: `${operation.id}/main`, initial, front, last: ["rolls"], submit: "Roll" };
  return operationCards(operation, { ...options, titles: { rolls: "Your own dice" } }, spendDice);
}

function operationCards(operation, options, afterward) {
  const form = buildForm(operation.game, operation.input, options);
  const status = h("p.unseen", { role: "status" });
  const answer = h("div.stack", null, h("p.quiet", null, `Press ${options.submit} to see the result.`));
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
  };
  const about = h(
    "div.actions",
    null,
    h("code.route", null, `POST ${operation.path}`),
    button("Example", refill(options.initial)),
    button("Clear", refill({})),
  );
  const description = operation.description.split("\n\n").map((paragraph) => h("p", null, prose(paragraph)));
  const asking = card(label(operation.name), description, about, form.node);
  return h("div.columns", null, asking, card("Result", status, answer));
}
