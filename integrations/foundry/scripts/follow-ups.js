// What the rules say comes after a fight, such as awards and healing.

import { renderLine } from "./card.js";
import { callWithDice } from "./dice.js";
import { mark, sheetOf } from "./marking.js";
import { audienceOf, post, speakerOf } from "./messages.js";
import { FIELDS, pointsOn } from "./points.js";
import { Refusal } from "./refusal.js";
import { call } from "./service.js";
import { houseRules } from "./settings.js";
import { actorOf } from "./table.js";

/** Make the fight's follow-up number `at`, and leave it with those that remain. */
export async function followUp(fight, at) {
  const { scene } = fight;
  const { combatant, operation, input, reason } = scene.followUps[at];
  const actor = actorOf(combatant);
  if (!actor) throw new Refusal("That token is no longer in the world.");
  // The fight knows more of the character than the actor does, but the actor's points may have changed since.
  const points = Object.entries(pointsOn(actor)).map(([meter, left]) => [FIELDS[meter], Math.max(left, 0)]);
  const kept = await sheetOf(input.character.document, scene.game);
  const sheet = { ...kept, ...Object.fromEntries(points.filter(([field]) => field in kept)) };

  const message = { ...(actor.hasPlayerOwner ? fight.audience : audienceOf("gm")), speaker: speakerOf({ actor }), rolls: [] };
  const given = { ...houseRules(), ...input, character: { sheet } };
  const result = await callWithDice(operation, given, message.rolls, message).catch((error) => {
    // An operation that rolls no dice has no field for them.
    if (error.problem?.field === "rolls" && !message.rolls.length) return call(operation, given);
    throw error;
  });
  const notes = result.character ? await mark(actor, sheet, result.character) : [];
  scene.followUps.splice(at, 1);
  for (const other of scene.followUps.filter((each) => result.character && each.combatant === combatant)) {
    other.input.character = { document: result.character.document };
  }
  const card = { title: reason, outcome: result.summary, lines: [] };
  await post({ ...message, content: renderLine({ result, card }, notes) });
}
