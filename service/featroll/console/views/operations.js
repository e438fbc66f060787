// Any operation, through the form that its schema describes.

import { call } from "../api.js";
import { card, fill, h, option, prose } from "../dom.js";
import { buildForm } from "../form/form.js";
import { exampleButtons } from "../form/example.js";
import { whileTyping } from "../form/running.js";
import { inWords, refusalInWords } from "../plain.js";
import { playOnSubmit } from "../play/playing.js";
import { report } from "../report.js";
import { isCharacter, members, takenBy } from "../schema.js";
import { isBlank } from "../values.js";
import { label } from "../words.js";

const SHORT_FORM = 8;
const OFTEN_USED = ["action", "ability", "traits", "karma", "score", "attribute", "career", "again"];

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
  const form = formOf(chosen, { draft: chosen.id, last: ["rolls"], submit: "Run" });
  return h("div.sided", null, side, operationCards(chosen, form));
}

/** A game's usual roll. */
export function mainRollView(operation) {
  const oddsQuery = operation.game.operations[`${operation.name}Odds`];
  const odds = oddsQuery && h("p.forecast", { role: "group", "aria-label": "Odds" });
  const form = formOf(operation, { draft: `${operation.id}/main`, beforeSubmit: odds, last: ["rolls"], submit: "Roll" });
  if (oddsQuery) {
    // The odds may want other fields than the roll does, so their refusal is not the form's.
    const why = (values) => (error) =>
      error.passing ? Promise.reject(error) : { summary: !isBlank(values) && `No odds yet. ${refusalInWords(error)}` };
    const ask = (values) => call(oddsQuery, takenBy(oddsQuery, values)).catch(why(values));
    whileTyping(form, ask, (chances) => fill(odds, chances?.summary));
  }
  return operationCards(operation, form);
}

/** A long form shows what the example uses, what is required and its characters, and folds the rest. */
function formOf(operation, options) {
  const all = members(operation.input);
  const isUsed = (key) => OFTEN_USED.includes(key) || (key in operation.example && !["rolls", "seed"].includes(key));
  const leading = all.filter(([key, shape]) => isUsed(key) || shape.needed || isCharacter(shape));
  leading.sort(([one], [other]) => (one === "again") - (other === "again")); // it only qualifies the pool
  const front = all.length > SHORT_FORM && leading.length ? leading.map(([key]) => key) : undefined;
  return buildForm(operation.game, operation.input, { full: true, front, ...options });
}

function operationCards(operation, form) {
  const status = h("p.unseen", { role: "status" });
  const answer = h("div.stack", null, h("p.quiet", null, "The result will appear here."));
  playOnSubmit(form, operation, {
    before: () => operation.mutation || fill(answer), // a roll stays through a refusal, with its Undo
    show: ({ input, result, aftermath }) => {
      fill(status, result.summary);
      fill(answer, report(operation, input, result, { aftermath })).firstChild.scrollIntoView({ block: "nearest" });
    },
  });
  const about = h("div.actions", null, h("code.route", null, `POST ${operation.path}`), exampleButtons(form, operation));
  const description = operation.description.split("\n\n").map((paragraph) => h("p", null, prose(inWords(paragraph))));
  const asking = card(label(operation.name), description, about, form.node);
  return h("div.columns", null, asking, card("Result", status, answer));
}
