// The selected tokens, as combatants.

import { faultsOf, importActor } from "./importing.js";
import { placeOf } from "./map.js";
import { Refusal } from "./refusal.js";

/** The selected tokens that are not among those `present`, with notes on what their sheets lack. */
export async function selectedCombatants(present) {
  const tokens = (canvas.tokens?.controlled ?? []).map((token) => token.document);
  const [combatants, notes] = [[], []];
  for (const token of tokens.filter(({ uuid }) => !present.some(({ id }) => id === uuid))) {
    const imported = token.actor && (await importActor(token.actor));
    if (!imported?.sheet) throw new Refusal(`${token.name} has no abilities that featroll can read. Leave it out.`);
    const sheet = { ...imported.sheet, name: token.name || imported.name };
    combatants.push({ id: token.uuid, side: sideOf(token), hidden: token.hidden, character: { sheet } });
    notes.push(faultsOf(imported).trim());
  }
  return { combatants, notes: [...new Set(notes)].filter(Boolean) };
}

/** The combatants where their tokens stand, when the grid's unit is so many `meters`. Without that, there is no map. */
export function placed(combatants, meters) {
  return combatants.map((each) => (meters ? { ...each, at: placeOf(foundry.utils.fromUuidSync(each.id), meters) } : each));
}

function sideOf({ disposition }) {
  const { FRIENDLY, NEUTRAL, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  return { [FRIENDLY]: "heroes", [NEUTRAL]: "neutrals", [HOSTILE]: "villains" }[disposition] ?? "strangers";
}

/** The service points at a combatant by their place in the list, and the user knows them by name. */
export function naming(combatants) {
  return (error) => {
    const named = (path, at) => `${combatants[at].character.sheet.name}'s `;
    error.message = error.message.replace(/^(?:combatants|add)\.(\d+)\.(?:character\.)?/, named);
    throw error;
  };
}
