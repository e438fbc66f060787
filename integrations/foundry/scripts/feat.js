// Making a FEAT: the service says which dice it wants, Foundry rolls them, and the card goes to chat.

import { findAbility, noSuchAbility, selected } from "./actors.js";
import { renderCard } from "./card.js";
import { Refusal } from "./refusal.js";
import { call } from "./service.js";
import { setting } from "./settings.js";
import { applyMode, canRead, chooseMode } from "./visibility.js";

const MOST_ROLLS = 10;

/** The chat message and the service's result, which is null when this user may not see it. */
export async function rollFeat(given = {}, { token, actor = token?.actor, subject, label, mode: asked } = {}) {
  const mode = chooseMode(asked);
  const who = token || actor ? { token, actor } : selected();
  const { input, ability } = featInput(given, subject, who.actor);
  const rolls = [];
  let result;
  try {
    result = await resolve(input, rolls, mode);
  } catch (error) {
    if (error.problem?.field === "rank" && subject && !ability) error.message += ` ${noSuchAbility(who.actor, subject)}`;
    // A physical die cannot be rolled again in good faith.
    if (rolls.length && mode !== "blind") error.message += ` You rolled ${faces(rolls).join(", ")}.`;
    throw error;
  }
  const data = {
    speaker: ChatMessage.getSpeaker({ actor: who.actor, token: who.token?.document ?? who.token }),
    content: renderCard(result, ability?.name, label),
    rolls,
    ...(rolls.length && { sound: CONFIG.sounds.dice }),
  };
  applyMode(data, mode);
  const message = await ChatMessage.create(data);
  return { message, result: message && canRead(message) ? result : null };
}

function featInput(given, subject, actor) {
  const { ability: named, ...input } = given;
  if ("rolls" in input || "seed" in input) throw new Refusal("Foundry rolls the dice: leave out rolls and seed.");
  if (setting("houseRules")) input.houseRules ??= setting("houseRules");
  if ([subject, input.rank, input.character ?? named].filter((each) => each !== undefined).length > 1) {
    throw new Refusal("Give just one rank or ability.");
  }
  // A macro may send a featroll character, whose abilities the service reads for itself.
  if (input.character) return { input: { ...input, ability: named } };
  if (subject === undefined && named === undefined) return { input };
  const ability = findAbility(actor, subject ?? String(named));
  if (!ability && subject === undefined) throw new Refusal(noSuchAbility(actor, named));
  // The Advanced Set has other bands for Resources, and a bare rank does not say what it is the rank of.
  if (ability?.name === "Resources" && setting("system") === "faserip") input.resourceFeat ??= true;
  return { input: { ...input, rank: ability?.rank ?? subject }, ability };
}

// Starting with no dice means that bad input and automatic FEATs roll nothing.
async function resolve(input, rolls, mode) {
  const operation = `${setting("system")}.feat`;
  for (;;) {
    try {
      return await call(operation, { ...input, rolls: faces(rolls) });
    } catch (error) {
      if (error.problem?.code !== "MORE_ROLLS_NEEDED" || rolls.length === MOST_ROLLS) throw error;
      const { count, sides } = error.problem;
      // Nobody is asked to type in a die that they may not see.
      rolls.push(await new Roll(`${Number(count)}d${Number(sides)}`).evaluate({ allowInteractive: mode !== "blind" }));
    }
  }
}

function faces(rolls) {
  return rolls.flatMap((roll) => roll.dice[0].results.map((die) => die.result));
}
