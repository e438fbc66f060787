// Any value from the API, drawn by its shape.

import { button, fill, h } from "./dom.js";
import { pathInWords } from "./plain.js";
import { has, holdsFollowUps, isCharacter, member, members, resolve } from "./schema.js";
import { figure, label, percent } from "./words.js";

const ROWS_AT_ONCE = 50;
const LONG_TEXT = 40;
const IDS = ["debtId", "snapshot"];

/** A color, by its name as well. */
export function colorChip(color) {
  return h("span.chip", { "data-color": color.toLowerCase() }, label(color));
}

export function isBlank(value) {
  return value == null || (typeof value === "object" && Object.values(value).every(isBlank));
}

/** `drawCharacter(character, path)` draws each character found, with its path inside the value. */
export function drawValue(value, shape, drawCharacter, path = []) {
  if (isBlank(value)) return "—";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return isChance(shape, path) ? percent(value) : figure(value);
  if (shape.enum) return shape.enum.includes("YELLOW") ? colorChip(value) : label(value);
  if (typeof value === "string") return path.at(-2) === "missing" ? pathInWords(value) : value;
  if (isCharacter(shape)) return drawCharacter(value, path);
  if (isRank(shape)) return value.text;
  if (shape.items) return drawList(value, resolve(shape.items), drawCharacter, path);
  if (!shape.properties) return inLine(value);
  // Groups and long text go last, so that no lone value seems to belong to the group above it.
  const isGroup = (key) =>
    typeof value[key] === "object" ? !isRank(member(shape, key)) : value[key].length > LONG_TEXT;
  const facts = Object.keys(value)
    .filter((key) => has(shape, key) && !IDS.includes(key) && !isBlank(value[key]) && !holdsFollowUps(member(shape, key)))
    .sort((one, other) => isGroup(one) - isGroup(other))
    .map((key) => {
      const inner = member(shape, key);
      const drawn = drawValue(value[key], inner, drawCharacter, [...path, key]);
      return h(
        isGroup(key) ? "div.wide" : "div",
        null,
        h("dt", { title: inner.description }, label(key)),
        h("dd", null, drawn),
      );
    });
  return h("dl.facts", null, facts);
}

function isChance(shape, path) {
  return shape.type === "number" && (path.at(-2) === "odds" || /\bchance\b/.test(shape.description));
}

/** A value that has no shape, such as a table's row. */
function inLine(value) {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.map(inLine).join(", ");
  return Object.entries(value)
    .map(([key, inner]) => `${label(key)}: ${inLine(inner)}`)
    .join(" · ");
}

function isRank(shape) {
  return has(shape, "abbreviation", "index", "text");
}

function drawList(items, shape, drawCharacter, path) {
  const draw = (item, at) => drawValue(item, shape, drawCharacter, [...path, at]);
  if (items.every((item) => typeof item === "number")) return items.map(figure).join(" · ");
  if (!shape.properties || isRank(shape))
    return inPages(h("ul.tags"), items, (...each) => h("li", null, draw(...each)));
  const columns = members(shape).filter(([key]) => !IDS.includes(key) && items.some((item) => !isBlank(item[key])));
  if (columns.some(([, inner]) => (inner.properties || inner.items) && !isRank(inner))) {
    return inPages(h("ul.entries"), items, (...each) => h("li", null, draw(...each)));
  }
  const cells = (item) => columns.map(([key, inner]) => drawValue(item[key], inner));
  return dataTable(
    columns.map(([key]) => label(key)),
    items,
    cells,
  );
}

/** A table that scrolls within itself on a narrow screen. `cells(item)` gives a row. */
export function dataTable(headings, items, cells) {
  const body = h("tbody");
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  const whole = h("div.scroller", { tabindex: 0 }, h("table.data", null, head, body));
  return inPages(
    body,
    items,
    (item) =>
      h(
        "tr",
        null,
        cells(item).map((cell) => h("td", null, cell)),
      ),
    whole,
  );
}

/** Draw `items` into `list` a page at a time, since a roster may have thousands. */
export function inPages(list, items, draw, whole = list) {
  const more = button("", nextPage);
  function nextPage() {
    const from = list.children.length;
    list.append(...items.slice(from, from + ROWS_AT_ONCE).map((item, at) => draw(item, from + at)));
    const left = items.length - list.children.length;
    fill(more, `Show more (${figure(left)} left)`).hidden = !left;
  }
  nextPage();
  return [whole, !more.hidden && more];
}
