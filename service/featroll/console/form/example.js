// An operation's example, which fills a form only when it is asked for.

import { button, changed, h } from "../dom.js";
import { KEPT } from "../roster.js";
import { member } from "../schema.js";
import { refiller } from "./refill.js";

/** For each operation, the form's values as its example last left them. They outlast a change of view, as drafts do. */
const filledIn = new Map();

/** The buttons that fill `form` with the example, less its dice, and that empty it. */
export function exampleButtons(form, operation) {
  const wayBack = refiller(form, operation.id, () => filledIn.delete(operation));
  const refill = (values) => {
    wayBack.refill(values);
    filledIn.set(operation, form.read());
  };

  // What the example made up, such as a target's armor, must not be played against a real character.
  form.node.addEventListener("input", () => {
    const [example, values] = [filledIn.get(operation), form.read()];
    if (!example || !Object.values(values).some((value) => value[KEPT])) return;
    filledIn.delete(operation);
    const isLeftOver = (key) => JSON.stringify(values[key]) === JSON.stringify(example[key]);
    const leftOver = Object.keys(example).filter((key) => isLeftOver(key) && !member(operation.input, key).needed);
    for (const key of leftOver) form.child(key).write();
    changed(form.node);
  });

  return h(
    "div.actions",
    null,
    button("Example", () => refill({ ...operation.example, rolls: undefined, seed: undefined })),
    button("Clear", () => refill({})),
    wayBack.node,
  );
}
