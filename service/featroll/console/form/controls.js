// The control for any shape. One that holds others also has `child(key)`.

import { button, changed, fill, h, option, prose } from "../dom.js";
import { inWords } from "../plain.js";
import { asInput, findKept, KEPT, titledRoster, watchRoster } from "../roster.js";
import { isCharacter, members, resolve } from "../schema.js";
import { isBlank } from "../values.js";
import { label } from "../words.js";
import { choicesFor } from "./choices.js";
import { checkInput, choiceInput, diceInput, field, numberInput, numbersInput, textInput } from "./inputs.js";

const WRITTEN = "written";

const isNumber = (shape) => shape.type === "integer" || shape.type === "number";

export function controlFor(key, shape, context, title = label(key)) {
  if (key === "rolls" && shape.items) return diceInput(title, shape);
  if (isCharacter(shape)) return characterControl(title, shape, context);
  if (shape.properties) return (shape.nullable ? optionalControl : groupControl)(title, shape, context);
  if (shape.items) {
    return isNumber(resolve(shape.items)) ? numbersInput(title, shape) : listControl(key, title, shape, context);
  }
  if (shape.enum || (shape.type === "boolean" && shape.nullable)) return choiceInput(title, shape);
  if (shape.type === "boolean") return checkInput(title, shape);
  if (isNumber(shape)) return numberInput(title, shape);
  return textInput(title, shape, choicesFor(key, shape, context));
}

/** The controls of an object's fields, read and written as one. A hidden one is not read. */
export function fieldsOf(entries, context, titles = {}) {
  const controls = new Map(entries.map(([key, shape]) => [key, controlFor(key, shape, context, titles[key])]));
  const all = [...controls];
  return {
    nodes: all.map(([, control]) => control.node),
    child: (key) => controls.get(key),
    read: () => {
      const values = all.map(([key, control]) => [key, control.node.hidden ? undefined : control.read()]);
      return Object.fromEntries(values.filter(([, value]) => value !== undefined));
    },
    write: (values) => all.forEach(([key, control]) => control.write(values?.[key])),
  };
}

function section(title, shape, ...children) {
  const hint = h("p.hint", null, prose(inWords(shape.description)));
  return h("fieldset.field.wide", null, h("legend.label", null, title), hint, children);
}

/** An object that is always there. It stays folded until it holds something. */
function groupControl(title, shape, context) {
  const fields = fieldsOf(members(shape), context);
  const inside = h("div.fields", { role: "group", "aria-label": title }, fields.nodes);
  const node = h("details.group.wide", { open: shape.needed }, h("summary", null, title), inside);
  return {
    node,
    child: fields.child,
    read: () => (shape.needed || Object.keys(fields.read()).length ? fields.read() : undefined),
    write: (value) => {
      fields.write(value);
      node.open = shape.needed || !isBlank(value);
    },
  };
}

/** An object that may be absent, which is not the same as empty. Its controls are made when it is wanted. */
function optionalControl(title, shape, context) {
  const inside = h("div.fields.nested", { role: "group", "aria-label": title, hidden: true });
  const toggle = checkInput(title, { description: shape.description });
  let fields;
  const sync = () => {
    inside.hidden = !toggle.input.checked;
    if (!inside.hidden && !fields) fill(inside, (fields = fieldsOf(members(shape), context)).nodes);
  };
  toggle.input.addEventListener("input", sync);
  return {
    node: h("div.wide.stack", null, toggle.node, inside),
    child: (key) => (inside.hidden ? undefined : fields.child(key)),
    read: () => (inside.hidden ? undefined : fields.read()),
    write: (value) => {
      toggle.write(value != null);
      sync();
      fields?.write(value);
    },
  };
}

function listControl(key, title, shape, context) {
  const itemShape = { ...resolve(shape.items), description: undefined, needed: true };
  const list = h("div.stack");
  let items = [];
  let made = 0;

  function add(value) {
    const name = `${title} ${++made}`;
    const item = controlFor(key, itemShape, context, name);
    const remove = () => {
      items = items.filter((other) => other !== item);
      row.remove();
      adder.focus();
      changed(list);
    };
    const row = h("div.item", null, item.node, button("×", remove, { "aria-label": `Remove ${name}` }));
    item.write(value);
    items.push(item);
    list.append(row);
    return row;
  }

  const adder = button(`Add to ${title.toLowerCase()}`, () => add().querySelector("input, select, textarea")?.focus());
  const filled = () => items.filter((item) => item.read() !== undefined);
  return {
    node: section(title, shape, list, h("div.actions", null, adder)),
    child: (at) => filled()[at],
    read: () => (filled().length || shape.needed ? filled().map((item) => item.read()) : undefined),
    write: (values) => {
      [items, made] = [[], 0];
      fill(list);
      values?.forEach((value) => add(value));
    },
  };
}

/** A character from the roster, or one written out in any of its three forms. */
function characterControl(title, shape, context) {
  const kept = () => titledRoster(context.game).map(({ id, title }) => option(id, title));
  const written = !context.keptOnly && option(WRITTEN, "Written out here…");
  const input = h("select", null, option("", "None"), kept(), written);
  watchRoster(context.game, input, () => {
    const chosen = input.value;
    fill(input, option("", "None"), kept(), written).value = chosen;
    if (input.value === chosen) return;
    input.value = "";
    changed(input);
  });
  const inside = h("div.fields.nested", { role: "group", "aria-label": `${title}, written out`, hidden: true });
  const name = h("summary");
  const fold = h("details", { hidden: true }, name, inside);
  let fields;
  const sync = () => {
    fill(name, "As written");
    fold.hidden = inside.hidden = input.value !== WRITTEN;
    fold.open = true;
    if (!inside.hidden && !fields) fill(inside, (fields = fieldsOf(members(shape), { ...context, acts: false })).nodes);
  };
  input.addEventListener("input", sync);
  inside.addEventListener("input", () => fill(name, "As written"));
  return {
    node: h("div.character.stack", null, field(title, shape, input), fold),
    input,
    child: (key) => (inside.hidden ? undefined : fields.child(key)),
    read: () => {
      const chosen = findKept(context.game, input.value);
      return inside.hidden ? chosen && asInput(chosen) : fields.read();
    },
    write: (value) => {
      input.value = value ? (findKept(context.game, value[KEPT])?.id ?? (value[KEPT] ? "" : WRITTEN)) : "";
      sync();
      if (inside.hidden) return;
      fields.write(value);
      fold.open = !value.sheet; // a whole sheet would bury the rest of the form
      if (value.sheet?.name) name.append(`: ${value.sheet.name}`);
    },
  };
}
