// Building elements. A string always becomes text, never markup.

import { inWords } from "./plain.js";

/** An element. `on…` attributes are listeners, `--…` are CSS variables; false and null are left out. */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) node.style.setProperty(key, value);
    else node.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  return fill(node, children);
}

/** Replace a node's children. Lists are flattened, and false and null are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

export function card(title, ...children) {
  return h("section.card", { "aria-label": title }, h("h2", null, title), children);
}

export function option(value, text) {
  return h("option", { value: String(value) }, text);
}

/** The API's prose, with its `backticks` as code. */
export function prose(text = "") {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", null, part) : part));
}

export function warning(error) {
  return h("p.problem", { role: "alert" }, prose(inWords(error.message)));
}

/** Tell a form that a script has changed one of its controls. */
export function changed(node) {
  node.dispatchEvent(new Event("input", { bubbles: true }));
}

let ids = 0;

export function newId() {
  return `id-${++ids}`;
}
