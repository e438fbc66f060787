// What is spent on one roll: it leaves the form afterward, and some of it may be added once the die has fallen.

import { callOnSameDice } from "../dice.js";
import { KEPT, sheetOf } from "../roster.js";
import { has } from "../schema.js";
import { label } from "../words.js";

const AFTER_THE_DIE = [
  "karma",
  "targetKarma",
  "invokes",
  "opposingInvokes",
  "distinctions",
  "sceneDistinctions",
  "invokedAgainst",
  "boosts",
  "negativeSuccess",
];
const ONE_ROLL = [...AFTER_THE_DIE, "rolls", "seed", "lastEffort", "push", "targetWillpower", "resistanceWillpower"];
const COLORS = ["BLUE", "WHITE", "GREEN", "YELLOW", "RED"];
const MOST_INVOKES = 3;
const MOST_DISTINCTIONS = 6;

// Willpower is a point to spend in one game, and a score in another.
const isSpent = (key, value) => ONE_ROLL.includes(key) || (key === "willpower" && value === true);

/** A form's values without what was for one roll, at any depth. */
export function unspent(value) {
  if (Array.isArray(value)) return value.map(unspent);
  if (typeof value !== "object" || "document" in value || "sheet" in value) return value;
  const lasting = Object.entries(value).filter(([key, inner]) => !isSpent(key, inner));
  return Object.fromEntries(lasting.map(([key, inner]) => [key, unspent(inner)]));
}

/** Text that is equal for two sets of values that line up the same roll, though its sheets have changed. */
export function setting(values) {
  return JSON.stringify(unspent(values), (_key, value) => value?.[KEPT] ?? value);
}

/** `input` with the spends in `values` added to its own. Null if there are none, or `values` bring new dice. */
export function withSpends(input, values) {
  const added = AFTER_THE_DIE.filter((key) => values[key]);
  if (!added.length || values.rolls || values.seed) return null;
  const sum = (before, more) => {
    if (Array.isArray(more)) return [...(before ?? []), ...more];
    return typeof more === "number" ? (before ?? 0) + more : more;
  };
  return { ...input, ...Object.fromEntries(added.map((key) => [key, sum(input[key], values[key])])) };
}

/** `input` with nothing spent on its die. Null if nothing was. */
export function withoutSpends(input) {
  const lasting = Object.entries(input).filter(([key]) => !AFTER_THE_DIE.includes(key));
  return lasting.length < Object.keys(input).length ? Object.fromEntries(lasting) : null;
}

const ownRoll = (result) => result.feat ?? result.check ?? result;
const isBetter = (after, before) => COLORS.indexOf(after?.color) > COLORS.indexOf(before.color);

/**
 * What could still be spent on a roll, as `{text, input, result}`. Each has been played on the same dice, so that none
 * leads to a refusal.
 */
export async function secondThoughts(operation, { input, result }) {
  if (!result.dice?.rolls.length || !ownRoll(result).roll) return [];
  const rehearse = (change) => callOnSameDice(operation, { ...input, ...change }, result.dice).catch(() => null);
  const roll = { operation, input, result, rehearse };
  const offers = await Promise.all([
    karma(roll, "karma", result.karmaCosts, ownRoll, "Spend"),
    karma(roll, "targetKarma", result.targetKarmaCosts, ({ check }) => check, "The target spends"),
    invokes(roll),
    negativeSuccess(roll),
  ]);
  return offers.flat().filter(Boolean);
}

function karma({ operation, input, result, rehearse }, field, costs, rollOf, verb) {
  if (!costs || !has(operation.input, field)) return [];
  const spent = input[field] ?? 0;
  const offer = async (cost) => {
    const played = await rehearse({ [field]: cost });
    const after = played && rollOf(played.result);
    if (!isBetter(after, rollOf(result)) || after.success === false) return null;
    return { ...played, text: `${verb} ${cost - spent}${spent ? " more" : ""} for ${label(after.color)}` };
  };
  return Promise.all([...new Set(Object.values(costs))].filter((cost) => cost > spent).map(offer));
}

/** A character with Drama Points Invokes a Distinction and pays. Anyone else is offered the fewest that help. */
async function invokes({ operation, input, result, rehearse }) {
  if (!has(operation.input, "invokes") || ownRoll(result).color === COLORS.at(-1)) return [];
  const gain = (played) =>
    played && isBetter(ownRoll(played.result), ownRoll(result)) ? ` for ${label(ownRoll(played.result).color)}` : "";
  const actor = input.character ?? input.attacker;
  const sheet = actor?.document ? await sheetOf(operation.game, actor).catch(() => null) : actor?.sheet;
  if (sheet?.distinctions?.length && sheet.dramaPoints != null) {
    const used = input.distinctions ?? [];
    const offer = async (name) => {
      const played = await rehearse({ distinctions: [...used, name] });
      return played && { ...played, text: `Invoke ${name}${gain(played)}` };
    };
    const unused = sheet.distinctions.filter((name) => !used.includes(name));
    return Promise.all(unused.slice(0, MOST_DISTINCTIONS).map(offer));
  }
  for (let more = 1; more <= MOST_INVOKES; more++) {
    const played = await rehearse({ invokes: (input.invokes ?? 0) + more });
    if (gain(played)) return [{ ...played, text: `Invoke${more > 1 ? ` ${more} times` : ""}${gain(played)}` }];
  }
  return [];
}

async function negativeSuccess({ operation, result, rehearse }) {
  if (!has(operation.input, "negativeSuccess") || ownRoll(result).success !== false) return [];
  const played = await rehearse({ negativeSuccess: true });
  const after = played && ownRoll(played.result);
  return after?.success ? [{ ...played, text: `Succeed at a ${label(after.cost).toLowerCase()} cost` }] : [];
}
