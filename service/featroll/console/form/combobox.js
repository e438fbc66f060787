// A text box with a list to pick from. A datalist will not do: it hides the other choices once one is made.

import { changed, fill, h, newId } from "../dom.js";

/** Wrap `input`. `choices()` resolves to `[{value, note}]`. Any text may still be typed. */
export function combobox(input, choices) {
  const list = h("ul.choices", { id: newId(), role: "listbox", "aria-label": "Choices", tabindex: -1, hidden: true });
  const aria = { role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": false };
  for (const [name, value] of Object.entries(aria)) input.setAttribute(name, value);
  let active = -1;
  let turn = 0;

  async function open(typed = "") {
    const mine = ++turn;
    const all = await choices().catch(() => []); // typing still works, and the call itself reports the fault
    if (mine !== turn || document.activeElement !== input) return;
    const fitting = all.filter(({ value }) => value.toLowerCase().includes(typed.trim().toLowerCase()));
    const item = ({ value, note }) =>
      h("li", { id: newId(), role: "option", "data-value": value }, value, " ", h("span.quiet", null, note));
    fill(list, fitting.map(item));
    show(fitting.length > 0);
    point(typed ? -1 : fitting.findIndex(({ value }) => value === input.value));
  }

  function show(shown) {
    list.hidden = !shown;
    input.setAttribute("aria-expanded", shown);
  }

  function close() {
    turn++;
    point(-1);
    show(false);
  }

  function point(at) {
    list.children[active]?.removeAttribute("aria-selected");
    const item = list.children[(active = at)];
    input.removeAttribute("aria-activedescendant");
    if (!item) return;
    item.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", item.id);
    list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  }

  function pick(item) {
    input.value = item.dataset.value;
    close();
    changed(input);
  }

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (list.hidden) open();
      else point(Math.min(Math.max(active + step, 0), list.children.length - 1));
    } else if (event.key === "Enter" && active >= 0) {
      event.preventDefault();
      pick(list.children[active]);
    } else if (event.key === "Enter" || event.key === "Escape") close();
  });
  input.addEventListener("input", (event) => event.isTrusted && open(input.value));
  input.addEventListener("click", () => {
    if (!list.hidden) return close();
    input.select();
    open();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays in the box
  list.addEventListener("click", ({ target }) => target !== list && pick(target.closest("li")));
  return h("div.combobox", null, input, list);
}
