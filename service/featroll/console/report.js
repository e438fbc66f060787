// What every result has: a summary, dice, steps, caveats, and the call that made it.

import { asSent, lookUp } from "./api.js";
import { withDiceOf } from "./dice.js";
import { button, fill, h, prose } from "./dom.js";
import { houseNote } from "./house.js";
import { offerToKeep } from "./importing.js";
import { inWords } from "./plain.js";
import { KEPT } from "./roster.js";
import { has } from "./schema.js";
import { drawSheet } from "./sheet/sheet.js";
import { drawStatus } from "./sheet/status.js";
import { asCurl, asGraphql } from "./snippets.js";
import { drawValue } from "./values.js";
import { label } from "./words.js";

/**
 * A whole result. `body` stands in for the usual list of its fields, and `aftermath` comes before it.
 * `folded` puts the details behind a fold. `file` is the `{file, charset}` that was sent in place of an input.
 */
export function report(operation, input, result, { body, aftermath, folded, file } = {}) {
  const details = [
    body === undefined ? fields(operation, input, result) : body,
    h("h3", null, "Steps"),
    h(
      "ol.steps",
      null,
      result.steps.map((step) => h("li", null, stepInWords(operation, step))),
    ),
    caveats(operation.game, result.caveats),
    copier(operation, withDiceOf(result, input), result, file),
  ];
  return [
    h("p.summary", null, result.summary),
    body === undefined && result.dice && diceRolled(result.dice, result.targetNumber),
    houseNote(operation, input, result),
    aftermath,
    folded ? h("details.more", null, h("summary", null, "Details"), h("div.stack", null, details)) : details,
  ];
}

/** A step holds users' names as they are, so only what is surely one of the API's is reworded. */
export function stepInWords({ game, input }, step) {
  const isOurs = (name) => /[.-]/.test(name) || name in game.operations || [input, game.sheet].some((shape) => has(shape, name));
  return inWords(step, (name) => (isOurs(name) || step.includes(`\`${name}\` table`) ? undefined : false));
}

function fields(operation, input, result) {
  const { summary, steps, caveats, dice, ...rest } = result;
  const drawCharacter = (character, [key, at]) => {
    const before = key === "order" ? input.combatants[result.order[at].index].character : input[key];
    return returnedCharacter(operation.game, character, before?.[KEPT]);
  };
  return drawValue(rest, operation.result, drawCharacter);
}

export function diceRolled({ rolls, unused }, targetNumber) {
  const purposes = [...new Set(rolls.map((die) => die.purpose))];
  const face = ({ sides, value }) =>
    value >= targetNumber
      ? h("span.die.success", { title: `d${sides}, a success`, role: "img", "aria-label": `${value}, a success` }, value)
      : h("span.die", { title: `d${sides}` }, value);
  const faces = (purpose) => rolls.filter((die) => die.purpose === purpose).map(face);
  return [
    purposes.map((purpose) => h("p.dice", null, faces(purpose), h("span.quiet", null, purpose))),
    unused.length > 0 && h("p.quiet", null, `Not needed: ${unused.join(", ")}.`),
  ];
}

function returnedCharacter(game, character, id) {
  const action = h("div", { tabindex: -1 });
  const store = () => fill(action, offerToKeep(game, [character])).focus();
  if (!id) fill(action, button("Keep this character", store, { "data-once": true }));
  const sheet = h("details", null, h("summary", null, character.sheet.name), drawSheet(game, { sheet: character.sheet }));
  return h("div.stack", null, sheet, drawStatus(character.status), action);
}

export function caveats(game, ids) {
  return ids.map((id) => {
    const heading = h("summary", null, `Caveat: ${label(id)}`);
    const note = h("details.caveat", null, heading, h("p", null, "Some of this table's values are not from the book."));
    const explain = ({ tables }) => {
      const { title, status, method, source } = tables.find((table) => table.id === id);
      fill(heading, `Caveat: ${title} (${status.toLowerCase()})`);
      fill(note.lastChild, prose(inWords(method ?? source)));
    };
    lookUp(game.operations.tables).then(explain, () => {}); // the caveat stands without its explanation
    return note;
  });
}

/** Buttons that copy a call, and show it too, since a page on plain HTTP has no clipboard. */
export function copier(operation, input, result, file) {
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
      copy(() => asCurl(operation, sent, file)),
      named("curl"),
    ),
    !file &&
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
