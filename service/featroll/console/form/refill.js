// Filling a form with other values, such as an example, with a way back to what was typed.

import { button, changed } from "../dom.js";
import { isBlank } from "../values.js";

/** By each form's name, as `{typed, left}`: the values to bring back, and those that the last refill left. */
const memories = new Map();

/** `{node, refill(values)}`. `node` is the button that brings back what a refill replaced. `before()` precedes either. */
export function refiller(form, name, before = () => {}) {
  if (!memories.has(name)) memories.set(name, {});
  const memory = memories.get(name);

  function refill(values) {
    const now = form.read();
    if (!isBlank(now) && JSON.stringify(now) !== memory.left) memory.typed = now;
    before();
    form.clear();
    form.write(values);
    memory.left = JSON.stringify(form.read());
    node.hidden = !memory.typed;
    changed(form.node);
  }

  function bringBack() {
    const { typed } = memory;
    memory.typed = null;
    refill(typed);
    memory.left = null;
    form.node.querySelector("input, select, textarea")?.focus();
  }

  const node = button("Bring back what was typed", bringBack, { hidden: !memory.typed });
  return { node, refill };
}
