// Writing a sheet. What has been typed is kept as a draft until the sheet is saved or the edit is cancelled.

import { call } from "../api.js";
import { button, card, changed, fill, h, warning } from "../dom.js";
import { draftsOf } from "../drafts.js";
import { buildForm } from "../form/form.js";
import { onSubmit } from "../form/running.js";
import { newKeptId } from "../roster.js";
import { saveChanges } from "../saving.js";
import { members } from "../schema.js";
import { BOOKKEEPING } from "../sheet/sheet.js";
import { NEW } from "./character-list.js";

const NO_ROOM = { message: "This browser's storage is full or switched off, so a reload would lose what is typed here." };

function undoLine(text, undo) {
  return h("div.saved", null, h("div.receipt", null, h("p", null, text), button("Undo", undo, { "data-once": true })));
}

/** The drafts that are not in the form, as `{node, draw}`. `bringBack(draft)` puts one there. */
function otherDrafts(drafts, bringBack) {
  const node = h("div.saved", { role: "group", "aria-label": "Unfinished sheets" });
  const title = ({ sheet }) => sheet.name ?? "A sheet with no name";

  function discard(draft) {
    drafts.discard(draft);
    draw(undoLine(`Discarded ${title(draft)}.`, () => drafts.setAside(draft) && draw()));
  }

  function row(draft) {
    // Another tab may have written more since the row was drawn.
    const press = (text, act) =>
      button(text, () => act(drafts.others().find(({ name }) => name === draft.name) ?? draft), {
        "aria-label": `${text} ${title(draft)}`,
        "data-once": true,
      });
    const words = h("p", null, h("b", null, title(draft)), draft.elsewhere ? " is unfinished in another tab." : " is set aside.");
    return h("div.receipt.draft", null, words, h("div.actions", null, press("Bring back", bringBack), press("Discard", discard)));
  }

  const draw = (more) => fill(node, drafts.others().map(row), more);
  draw();
  return { node, draw };
}

/**
 * The card for a new sheet, or for the `sheet` of the kept character `id` whose document is `from`.
 * `done(id, receipt)` is called when it is saved or cancelled.
 */
export function editor(game, done, { id, from, sheet } = draftsOf(game).resume() ?? {}) {
  const { saveCharacter } = game.operations;
  const drafts = draftsOf(game, id);
  const front = members(game.sheet).flatMap(([key]) => (BOOKKEEPING.includes(key) ? [] : key));
  const form = buildForm(game, game.sheet, { full: true, front, initial: sheet, submit: "Keep character" });
  const others = otherDrafts(drafts, (draft) => refill(draft, () => drafts.take(draft)));
  const question = h("div");
  const typed = () => ({ from, sheet: form.read() });
  const text = () => JSON.stringify(form.read());
  // What the form holds when it has nothing to lose: the kept sheet, or the example.
  let untouched = drafts.exists() ? null : text();

  /** Put another sheet in the form, once what it holds is set aside. */
  function refill(draft, claim) {
    if (text() !== untouched && !drafts.setAside(typed())) return fill(others.node, warning(NO_ROOM));
    drafts.drop();
    claim?.();
    from = draft.from;
    form.write(draft.sheet);
    untouched = claim ? null : text();
    changed(form.node);
    others.draw();
  }

  function reopen(draft) {
    const later = drafts.resume();
    if (later) drafts.setAside(later);
    drafts.write(draft);
    done(id ?? NEW);
  }

  function cancel() {
    const draft = typed();
    drafts.drop();
    done(id, text() !== untouched && undoLine("Your changes were discarded.", () => reopen(draft)));
  }

  // A question about saving is about the values as they were.
  form.node.addEventListener("input", () => fill(question, !drafts.write(typed()) && warning(NO_ROOM)));
  onSubmit(form, async (values) => {
    const { character } = await call(saveCharacter, { sheet: values }).catch((error) => {
      throw Object.assign(error, { field: error.field?.replace(/^sheet\./, "") });
    });
    const keptId = id ?? newKeptId();
    // The form stays, with all that was typed, until the sheet is really saved.
    const saved = new Promise((resolve) => {
      const onChange = (undone) => (undone && !id ? reopen({ sheet: values }) : resolve());
      fill(question, saveChanges(game, [{ id: keptId, from, character }], onChange));
      if (!question.firstChild.hasChildNodes()) resolve();
    });
    question.scrollIntoView({ block: "nearest" });
    saved.then(() => {
      drafts.drop();
      done(keptId, question.firstChild);
    });
  });

  const filler = (words, values) => button(words, () => refill({ sheet: values }));
  const actions = id ? button("Cancel", cancel) : [filler("Fill in an example", saveCharacter.example.sheet), filler("Clear", {})];
  return card(id ? "Edit character" : "New character", h("div.actions", null, actions), others.node, form.node, question);
}
