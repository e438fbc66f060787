// Finding who acts, and reading their ranks from the shapes that FASERIP game systems give an actor.

import { Refusal } from "./refusal.js";

/** The one selected token and its actor; with none selected, the user's own character. */
export function selected() {
  const tokens = canvas.tokens?.controlled ?? [];
  if (tokens.length > 1) throw new Refusal("Select just one token.");
  return tokens.length ? { token: tokens[0], actor: tokens[0].actor } : { actor: game.user.character };
}

/** An actor's ability or power as `{name, rank}`, by its name in any case. Null when there is none. */
export function findAbility(actor, name) {
  const known = abilities(actor);
  const exact = known.filter((ability) => ability.name === name);
  const found = exact.length ? exact : known.filter((ability) => fold(ability.name) === fold(name));
  if (found.length > 1) throw new Refusal(`${actor.name} has ${found.length} abilities or powers called "${name}".`);
  if (!found.length) return null;
  const rank = rankText(found[0].held);
  if (!rank) throw new Refusal(`${actor.name}'s ${found[0].name} has no rank.`);
  return { name: found[0].name, rank };
}

/** Why `name` was not found. */
export function noSuchAbility(actor, name) {
  if (!actor) return `To roll an ability called "${name}", select a token that has it.`;
  const names = abilities(actor).map((ability) => ability.name);
  const choices = names.length ? `Choose from ${names.join(", ")}.` : "Its sheet has none that featroll can read.";
  return `${actor.name} has no ability or power called "${name}". ${choices}`;
}

function abilities(actor) {
  const scores = Object.entries({ ...actor?.system?.primaryAbilities, ...actor?.system?.abilities });
  const powers = [...(actor?.items ?? [])].filter((item) => item.type === "power");
  return [
    ...scores.map(([key, held]) => ({ name: key.charAt(0).toUpperCase() + key.slice(1), held })),
    ...powers.map((power) => ({ name: power.name, held: power.system })),
  ];
}

// `{rank, value}`, `{rank, number}` or a bare number. Name and number both go, so the service catches a mismatch.
function rankText(held) {
  if (typeof held !== "object" || held === null) return String(held ?? "").trim();
  const name = String(held.rank ?? "").trim();
  const number = held.value ?? held.number;
  if (!name) return String(held.value ?? (held.number || ""));
  // 0 stands for the rank's standard number, and Beyond has none, whatever a sheet puts in the box.
  return Number(number ?? 0) === 0 || /^(bey|\d+$)/i.test(name) ? name : `${name} (${number})`;
}

function fold(name) {
  return name.toLowerCase().replace(/[\s_-]+/g, " ").trim();
}
