// What every result has: a summary, dice, steps, caveats, and the call that made it.

import { asSent, lookUp } from "./api.js";
import { button, fill, h, prose, warning } from "./dom.js";
import { KEPT, keep } from "./roster.js";
import { asCurl, asGraphql } from "./snippets.js";
import { drawValue } from "./values.js";
import { label } from "./words.js";

/** A whole result. `body` stands in for the usual list of its fields. */
export function report(operation, input, result, body = fields(operation, input, result)) {
  return [
    h("p.summary", null, result.summary),
    body,
    h("h3", null, "Steps"),
    h(
      "ol.steps",
      null,
      result.steps.map((step) => h("li", null, step)),
    ),
    caveats(operation.game, result.caveats),
    copier(operation, input, result),
  ];
}

function fields(operation, input, result) {
  const { summary, steps, caveats, dice, ...rest } = result;
  const drawCharacter = (character, path) => {
    const before = path.reduce((inside, key) => inside?.[key], input);
    return returnedCharacter(operation.game, character, before?.[KEPT]);
  };
  return [dice && diceRolled(dice), drawValue(rest, operation.result, drawCharacter)];
}

export function diceRolled({ rolls, unused }) {
  const purposes = [...new Set(rolls.map((die) => die.purpose))];
  const faces = (purpose) =>
    rolls.filter((die) => die.purpose === purpose).map((die) => h("span.die", { title: `d${die.sides}` }, die.value));
  return [
    purposes.map((purpose) => h("p.dice", null, faces(purpose), h("span.quiet", null, purpose))),
    unused.length > 0 && h("p.quiet", null, `Not needed: ${unused.join(", ")}.`),
  ];
}

function returnedCharacter(game, character, id) {
  const action = h("div", { "aria-live": "polite" });
  const store = () => {
    try {
      const href = `#/${game.name}/characters/${keep(game, character, id)}`;
      fill(action, "Kept. ", h("a", { href }, "Open the sheet")).lastChild.focus();
    } catch (error) {
      action.append(warning(error));
    }
  };
  fill(action, button(id ? "Update the kept character" : "Keep this character", store));
  const sheet = h("details", null, h("summary", null, character.sheet.name), drawValue(character.sheet, game.sheet));
  return h("div.stack", null, sheet, action);
}

export function caveats(game, ids) {
  return ids.map((id) => {
    const heading = h("summary", null, `Caveat: ${label(id)}`);
    const note = h("details.caveat", null, heading, h("p", null, "Some of this table's values are not from the book."));
    const explain = ({ tables }) => {
      const { title, status, method, source } = tables.find((table) => table.id === id);
      fill(heading, `Caveat: ${title} (${status.toLowerCase()})`);
      fill(note.lastChild, prose(method ?? source));
    };
    lookUp(game.operations.tables).then(explain, () => {}); // the caveat stands without its explanation
    return note;
  });
}

/** Buttons that copy a call, and show it too, since a page on plain HTTP has no clipboard. */
export function copier(operation, input, result) {
  const sent = asSent(input);
  const shown = h("div");
  const copy = (text) => async () => {
    const code = h("pre", { tabindex: 0 }, text());
    const status = h("p.quiet", { role: "status" });
    fill(shown, code, status);
    try {
      await navigator.clipboard.writeText(code.textContent);
      fill(status, "Copied.");
    } catch {
      getSelection().selectAllChildren(code);
      fill(status, "Selected: copy it from here.");
    }
  };
  const named = (what) => ({ "aria-label": `Copy as ${what}` });
  const actions = h(
    "div.actions",
    null,
    h("span.quiet", null, "Copy as"),
    button(
      "curl",
      copy(() => asCurl(operation, sent)),
      named("curl"),
    ),
    button(
      "GraphQL",
      copy(() => asGraphql(operation, sent)),
      named("GraphQL"),
    ),
    button(
      "Result",
      copy(() => JSON.stringify(result, null, 2)),
      named("result JSON"),
    ),
  );
  return h("div.copier", null, actions, shown);
}
