// The one way that a kept sheet is changed: at once, with Undo and Redo, and never over a change made elsewhere.

import { button, fill, h, warning } from "./dom.js";
import { newKeptId, replaceKept, roster } from "./roster.js";
import { drawDifferences, sheetIn } from "./sheet/differences.js";
import { BOOKKEEPING } from "./sheet/sheet.js";
import { figure, label } from "./words.js";

const NAMED_SHEETS = 6;
const NAMED_FIGURES = 4;

/**
 * Save `changes`, and return an element that says what was saved or asks about a conflict.
 *
 * Each change is `{id, from, character}`. `from` is the document that it started from, and `character` is the API's
 * `{document, sheet}`. A new character has no `id` or `from`, and a deleted one has a null `character`.
 * `over` is a document that the same roll saved before it was amended: it is replaced too, and Undo goes back to `from`.
 * `onChange(undone)` is called after each write, Undo included. The element is empty when nothing changed, and its
 * `failed` is the error if the browser refused the write.
 */
export function saveChanges(game, changes, onChange = () => {}) {
  const node = h("div.saved", { role: "group", "aria-label": "Changes to kept sheets", "aria-live": "polite" });
  const swaps = changes.map(({ id = newKeptId(), from, over, character }) => ({
    id,
    from,
    over,
    after: character && { id, name: character.sheet.name, document: character.document },
  }));
  const unlessUnchanged = swaps.filter(({ from, over, after }) => over || from !== after?.document);
  save({ game, onChange }, node, unlessUnchanged);
  return node;
}

/** Write the swaps whose sheet is still `from`, and ask about the others. */
function save(context, node, swaps, undoing = false) {
  const kept = new Map(roster(context.game).map((each) => [each.id, each]));
  const needed = swaps
    .map((swap) => ({ ...swap, before: kept.get(swap.id) }))
    .filter(({ before, over, after }) => over || before?.document !== after?.document);
  const safe = needed.filter(({ before, from, over = from }) => [from, over].includes(before?.document));
  const conflicts = needed.filter((swap) => !safe.includes(swap));
  node.failed = null;
  try {
    if (safe.length) replaceKept(context.game, new Map(safe.map(({ id, after }) => [id, after])));
  } catch (error) {
    node.failed = error;
    fill(node, warning(error), actions(button("Save again", () => save(context, node, swaps, undoing))));
    return;
  }
  const net = safe
    .map((swap) => ({ ...swap, before: swap.before && { ...swap.before, document: swap.from } }))
    .filter(({ before, after }) => before?.document !== after?.document);
  const done = net.length > 0 ? receipt(context, net, undoing) : undoing && !conflicts.length && h("p", null, "Undone.");
  const questions = conflicts.map((swap) => conflict(context, swap, undoing));
  fill(node, done, questions);
  if (safe.length) context.onChange(undoing);
}

function receipt(context, swaps, undone) {
  const line = h("div.receipt", { tabindex: -1 });
  const reverse = () => {
    const back = swaps.map(({ id, before, after }) => ({ id, from: after?.document, after: before }));
    line.className = "saved";
    save(context, line, back, !undone);
    line.focus();
  };
  const told = swaps.length > NAMED_SHEETS ? [`Saved ${figure(swaps.length)} characters.`] : swaps.map(describe);
  const sentences = (undone ? ["Undone."] : told).map((text) => h("p", null, text));
  return fill(line, h("div", null, sentences), button(undone ? "Redo" : "Undo", reverse, { "data-once": true }));
}

function conflict(context, { id, before, after }, undoing) {
  const box = h("div.saved", { tabindex: -1 });
  const { name } = before ?? after;
  const overwrite = () => {
    save(context, box, [{ id, from: before?.document, after }], undoing);
    box.focus();
  };
  const leave = () => fill(box, h("p", null, `${name} was left alone.`)).focus();
  const message = `${name} has ${before ? "changed" : "been deleted"} since, perhaps in another tab.`;
  const verb = undoing ? "Undo" : "Save";
  return fill(
    box,
    warning({ message: `${message} This was not ${undoing ? "undone" : "saved"}.` }),
    before && after && drawDifferences(["Newer sheet", before.document], ["Yours", after.document]),
    actions(button(before ? "Keep the newer sheet" : "Leave it deleted", leave), button(`${verb} anyway`, overwrite)),
  );
}

function actions(...buttons) {
  return h("div.actions", null, buttons);
}

function describe({ before, after }) {
  if (!after) return `Deleted ${before.name}.`;
  if (!before) return `Kept ${after.name}.`;
  const figures = changedFigures(sheetIn(before.document), sheetIn(after.document)).slice(0, NAMED_FIGURES);
  return `Saved ${after.name}${figures.length ? `: ${figures.join(", ")}` : ""}.`;
}

/** The numbers that differ between two sheets, such as "Health 100 → 80". A document leaves out those at their default. */
function changedFigures(was, now) {
  return Object.entries(now)
    .filter(([key, value]) => typeof value === "number" && value !== was[key] && !BOOKKEEPING.includes(key))
    .map(([key, value]) => `${label(key)} ${key in was ? `${was[key]} → ` : ""}${value}`);
}
