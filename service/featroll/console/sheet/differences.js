// What differs between two documents of one character.

import { h } from "../dom.js";
import { label } from "../words.js";

const MOST_SHOWN = 8;
const LONGEST = 60;

export function sheetIn(document) {
  try {
    return JSON.parse(document).sheet ?? {};
  } catch {
    return {}; // a damaged document can still be replaced
  }
}

/** Each plain value inside `value`, as `[where, value]`. An entry of a list goes by its name, wherever it stands. */
function leaves(value, where = []) {
  if (typeof value !== "object" || value === null) return [[where.join(", "), value]];
  if (!Array.isArray(value)) return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...where, label(key)]));
  if (value.every((item) => typeof item !== "object")) return [[where.join(", "), value.join(", ")]];
  return value.flatMap((item, at) => leaves(item, [...where, item.name ?? item.label ?? item.power ?? at + 1]));
}

function inWords(value) {
  if (value == null) return "not set";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  const text = String(value);
  return text.length > LONGEST ? `${text.slice(0, LONGEST / 2)}…${text.slice(-LONGEST / 2)}` : text;
}

/** A table of what differs. Each argument is `[heading, document]`. */
export function drawDifferences(...versions) {
  const [one, other] = versions.map(([, document]) => new Map(leaves(sheetIn(document))));
  const differing = [...new Set([...one.keys(), ...other.keys()])].filter((where) => one.get(where) !== other.get(where));
  const row = (where) =>
    h("tr", null, h("td", null, where), [one, other].map((values) => h("td", null, inWords(values.get(where)))));
  const headings = ["What differs", ...versions.map(([heading]) => heading)].map((text) => h("th", { scope: "col" }, text));
  const more = differing.length - MOST_SHOWN;
  return [
    h("table.data.differences", null, h("thead", null, h("tr", null, headings)), h("tbody", null, differing.slice(0, MOST_SHOWN).map(row))),
    more > 0 && h("p.hint", null, `And ${more} more.`),
  ];
}
