// Marking on an actor what a roll did to its sheet.

import { FIELDS, writeTo } from "./points.js";
import { answer, ask } from "./queries.js";
import { Refusal } from "./refusal.js";
import { call } from "./service.js";
import { chosenGame } from "./settings.js";

// The service's own bookkeeping, which no actor has.
const UNMARKED = ["base", "conditions", "recovery", "rest"];

export function answerMarks() {
  answer("mark", async ({ uuid, change }, user) => {
    const actor = foundry.utils.fromUuidSync(uuid);
    if (!actor?.testUserPermission(user, "OBSERVER")) throw new Refusal("You may not see that sheet.");
    return writeTo(actor, change);
  });
}

/** Take the actor from the sheet `before` to the service's `character`. Gives notes on what is left to do by hand. */
export async function mark(actor, before, { sheet, document }) {
  try {
    const after = sheet ?? (await sheetOf(document));
    const changed = Object.keys(after).filter((field) => JSON.stringify(after[field]) !== JSON.stringify(before[field]));
    const meters = Object.entries(FIELDS).filter(([, field]) => changed.includes(field));
    const points = Object.fromEntries(meters.map(([meter, field]) => [meter, numberOf(after[field])]));
    const change = { points, before: before.conditions, after: after.conditions };
    const { activeGM } = game.users;
    const left = await (actor.isOwner ? writeTo(actor, change) : ask(activeGM, "mark", { uuid: actor.uuid, change }));
    const others = changed.filter((field) => ![...UNMARKED, ...Object.values(FIELDS)].includes(field));
    return byHand(actor.name, [...left, ...others.map((field) => field.replace(/[A-Z]/g, " $&").toLowerCase())]);
  } catch (error) {
    // The dice have been rolled, so the card is posted whatever happens here.
    return [`Mark this on ${actor.name}'s sheet by hand. ${error.message}`];
  }
}

export async function sheetOf(document, system = chosenGame()) {
  return (await call(`${system}.saveCharacter`, { document })).character.sheet;
}

export function byHand(name, parts) {
  return parts.length ? [`Mark the change to ${name}'s ${new Intl.ListFormat("en").format(parts)} by hand.`] : [];
}

/** A bare rank is nobody's, so the service charges no sheet for it. */
export function uncharged(actor, result) {
  const isUncharged = actor && result?.karmaSpent > 0 && !result.character;
  return isUncharged ? ["A bare rank charges no sheet, so take the Karma off by hand."] : [];
}

/** Nth Edition writes Health as a rank, such as `Great (30)`. */
function numberOf(points) {
  return typeof points === "string" ? Number(/\d+(?=\)$)/.exec(points)) : points;
}
