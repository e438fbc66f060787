// What a text field offers to pick from. Every list comes from the API.

import { lookUp } from "../api.js";
import { sheetOf } from "../roster.js";
import { has, member, members } from "../schema.js";
import { findFighter } from "../stock.js";
import { label } from "../words.js";

/** A function that resolves to a field's choices, or null. `actor()` is the id of the form's kept character, if it `acts` for one. */
export function choicesFor(key, shape, { game, actor, acts }) {
  const { ranks, intensities, prices } = game.operations;
  if (shape.format === "rank" && ranks) {
    return async () => (await lookUp(ranks)).ranks.map(({ name, number }) => ({ value: name, note: number }));
  }
  if (key === "intensityName" && intensities) return () => entries(intensities, {});
  if (key === "material" && intensities) return () => entries(intensities, { category: "MATERIAL" });
  if (key === "ability" && ranks) return () => abilities(game, actor());
  if (["trait", "purpose"].includes(key) && acts) return () => scores(game, actor());
  if (key === "item" && prices) return () => wares(prices);
  if (key === "traits" && has(game.sheet, "attributes", "skills")) return () => traits(game, actor());
  const list = [key, `${key}s`].find((name) => has(game.sheet, name) && member(game.sheet, name).items);
  return list && acts ? () => namesOn(game, actor(), list) : null;
}

/** What a kept character might raise. */
async function scores(game, id) {
  const kept = findFighter(game, id);
  if (!kept) return [];
  const { characteristics, popularity } = await sheetOf(game, kept);
  if (!characteristics) return [...(await abilities(game, id)), { value: "Popularity", note: popularity }];
  const own = Object.entries(characteristics).map(([key, note]) => ({ value: label(key), note }));
  return [...own, ...(await namesOn(game, id, "powers"))];
}

async function wares(prices) {
  const { items } = await lookUp(prices);
  return items.map(({ name, price, description }) => ({ value: name, note: [price.name, description].filter(Boolean).join(" · ") }));
}

/** The game's attributes, and then the kept character's skills. */
async function traits(game, id) {
  const kept = findFighter(game, id);
  const sheet = kept && (await sheetOf(game, kept));
  const attributes = members(member(game.sheet, "attributes")).map(([key]) => ({ value: label(key), note: sheet?.attributes[key] }));
  return [...attributes, ...(sheet?.skills ?? []).map(({ name, dots }) => ({ value: name, note: dots }))];
}

/** The names in one of a kept character's lists, such as their talents. */
async function namesOn(game, id, key) {
  const kept = findFighter(game, id);
  const items = (kept && (await sheetOf(game, kept))[key]) ?? [];
  return items.map((item) => ({ value: item.name ?? item.power ?? item })).filter(({ value }) => typeof value === "string");
}

async function entries(intensities, input) {
  const { entries } = await lookUp(intensities, input);
  const ranked = entries.filter((entry) => entry.rank);
  return ranked.map((entry) => ({ value: entryName(entry, entries), note: entry.rank.name }));
}

/** What to call an entry so that it is told from all `others`. The API reads an id however it is spaced. */
export function entryName(entry, others) {
  const isShared = others.some(({ id, label }) => id !== entry.id && label.toLowerCase() === entry.label.toLowerCase());
  return isShared ? label(entry.id) : entry.label;
}

/** The ranks on a kept character's sheet, by name. */
export async function abilities(game, id) {
  const kept = findFighter(game, id);
  if (!kept) return [];
  const sheet = await sheetOf(game, kept);
  const ranked = (values, shape) =>
    members(shape).flatMap(([key, inner]) => {
      if (!values[key] || key === "base") return [];
      if (inner.format === "rank") return [{ value: label(key), note: values[key] }];
      return inner.properties ? ranked(values[key], inner) : [];
    });
  const powers = (sheet.powers ?? []).filter((power) => power.rank);
  return [...ranked(sheet, game.sheet), ...powers.map((power) => ({ value: power.name, note: power.rank }))];
}
