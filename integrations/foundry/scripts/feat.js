// Making a FEAT: the service says which dice it wants, Foundry rolls them, and the card goes to chat.

import { findAbility, noSuchAbility, selected } from "./actors.js";
import { caveatNotes, renderCard } from "./card.js";
import { callWithDice } from "./dice.js";
import { importForRolls } from "./importing.js";
import { mark, uncharged } from "./marking.js";
import { audienceOf, post, speakerOf } from "./messages.js";
import { Refusal } from "./refusal.js";
import { chosenGame, setting } from "./settings.js";
import { canRead, chooseMode } from "./visibility.js";

/** The chat message and the service's result, which is null when this user may not see it. */
export async function rollFeat(given = {}, { token, actor = token?.actor, label, mode: asked } = {}) {
  const audience = audienceOf(chooseMode(asked));
  const who = token || actor ? { token, actor } : selected();
  const { input, ability } = await featInput(given, who.actor);
  const rolls = [];
  const result = await callWithDice(`${chosenGame()}.feat`, input, rolls, audience);
  const isActors = ability && result.character;
  const notes = isActors ? await mark(who.actor, input.character.sheet, result.character) : uncharged(who.actor, result);
  const content = renderCard(result, ability?.name, label, [...notes, ...caveatNotes(result)]);
  const message = await post({ ...audience, speaker: speakerOf(who), content, rolls });
  return { message, result: message && canRead(message) ? result : null };
}

async function featInput(given, actor) {
  const { ability: named, ...input } = given;
  if ("rolls" in input || "seed" in input) throw new Refusal("Foundry rolls the dice: leave out rolls and seed.");
  if (setting("houseRules")) input.houseRules ??= setting("houseRules");
  if ([input.rank, input.character ?? named].filter((each) => each !== undefined).length > 1) {
    throw new Refusal("Give just one rank or ability.");
  }
  // A macro may send a featroll character, whose abilities the service reads for itself.
  if (input.character) return { input: { ...input, ability: named } };
  if (named === undefined) return { input };
  const imported = actor && (await importForRolls(actor));
  const ability = imported && findAbility(imported, String(named));
  if (!ability) throw new Refusal(noSuchAbility(imported, named));
  return { input: { ...input, character: { sheet: imported.sheet }, ability: ability.name }, ability };
}
