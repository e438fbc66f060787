// A sheet as a player reads it: what they have, without what the service keeps for its own counting.

import { h } from "../dom.js";
import { member, members, resolve } from "../schema.js";
import { drawValue, isBlank } from "../values.js";
import { label } from "../words.js";
import { drawStatus } from "./status.js";

export const BOOKKEEPING = [
  "id",
  "debtId",
  "clientIds",
  "highestClosedDebt",
  "lastResourceFeat",
  "daysTowardResources",
  "daysHealing",
  "healedToday",
  "karmaFromPool",
  "rest",
  "rested",
  "recovery",
];
// What the meters say better.
const LOSSES = ["stunTaken", "bodyTaken", "endSpent", "damage"];
const NAMES = ["name", "label", "power"];
const TITLES = { base: "When unhurt" };

/** `value` without its bookkeeping, and without the noes and zeros that every sheet starts with. */
function worthShowing(value, shape, omit) {
  if (Array.isArray(value)) return value.map((item) => worthShowing(item, resolve(shape.items), ["id", "debtId"]));
  if (!shape.properties || value === null) return value;
  const shown = members(shape)
    .filter(([key, inner]) => !omit.includes(key) && !isBlank(value[key]) && (value[key] || value[key] !== inner.default))
    .map(([key, inner]) => [key, worthShowing(value[key], inner, key === "base" ? omit : [])]);
  return Object.fromEntries(shown.filter(([, inner]) => !isBlank(inner)));
}

/** One field of an entry, in a few words. */
function inBrief(key, value, shape) {
  if (key === "turnedOn") return value ? "On" : "Off";
  if (value === true) return label(key);
  if (["rank", "power", "dice"].includes(key)) return value;
  const each = (item) => (resolve(shape.items).properties ? entry(item, resolve(shape.items), "span") : drawValue(item, resolve(shape.items)));
  const words = shape.items ? value.map((item, at) => [at > 0 && ", ", each(item)]) : drawValue(value, shape);
  return [h("span.quiet", null, label(key)), " ", words];
}

/** A power, a talent or the like: its name, and then the rest in a line that wraps. */
function entry(item, shape, tag = "li") {
  const named = NAMES.find((key) => item[key]);
  const rest = Object.keys(item).filter((key) => key !== named && item[key] !== item[named]);
  const part = (key) => [" ", h("span.part", null, inBrief(key, item[key], member(shape, key)))];
  return h(tag, null, named && h("b", null, item[named]), rest.map(part));
}

/** Everything on a sheet but its name. `omit` names further fields to leave out. */
export function drawSheet(game, { sheet, status }, omit = []) {
  const meters = status?.meters?.map(({ name }) => name) ?? [];
  const metered = Object.keys(sheet).filter((key) => meters.some((name) => name.toLowerCase() === label(key).toLowerCase()));
  const shown = worthShowing(sheet, game.sheet, ["name", ...BOOKKEEPING, ...omit, ...metered, ...(meters.length ? LOSSES : [])]);
  const isSection = (key) => key === "notes" || typeof shown[key] === "object";
  const single = Object.fromEntries(Object.entries(shown).filter(([key]) => !isSection(key)));
  const section = (key) => {
    const shape = member(game.sheet, key);
    const item = shape.items && resolve(shape.items);
    let body;
    if (key === "notes") body = h("p.notes", null, shown.notes);
    else if (item?.properties) body = h("ul.traits", null, shown[key].map((each) => entry(each, item)));
    else body = drawValue(shown[key], shape);
    return h("section.sheet-part", null, h("h3", null, TITLES[key] ?? label(key)), body);
  };
  const [first, ...others] = Object.keys(shown).filter(isSection).sort((one, other) => (one === "notes") - (other === "notes"));
  const lead = first && first !== "notes";
  return [
    drawStatus(status),
    lead && section(first),
    !isBlank(single) && drawValue(single, game.sheet),
    (lead || !first ? others : [first]).map(section),
  ];
}
