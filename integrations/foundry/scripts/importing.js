// Actors become sheets through the service's importer, which knows the shapes that game systems give them.

import { call } from "./service.js";
import { chosenGame } from "./settings.js";

/** The actor's `name`, its `sheet` and the importer's `problems`. The sheet is null if the actor is no character. */
export function importActor(actor) {
  const items = [...(actor.items ?? [])].map(({ name, type, system }) => ({ name, type, system }));
  return imported({ name: actor.name, system: actor.system, items });
}

/**
 * As `importActor`, but with everything that has a rank to roll: an ability that the game lacks, such as Luck, and
 * those of an actor with too few to be a character. The importer reads them as the powers of a stand-in.
 */
export async function importForRolls(actor) {
  const own = await importActor(actor);
  const abilities = Object.entries({ ...actor.system?.primaryAbilities, ...actor.system?.abilities });
  const items = [
    ...abilities.filter(([key]) => !own.sheet || !holderOf(own.sheet, key)).map(asPower),
    ...[...(actor.items ?? [])].filter((item) => !own.sheet && item.type === "power"),
  ].map(({ name, system }) => ({ name, type: "power", system }));
  if (!items.length) return own;

  const standIn = await imported({ name: actor.name, system: { abilities: { fighting: "Ty", agility: "Ty" } }, items });
  const { powers } = standIn.sheet;
  const sheet = own.sheet ?? Object.assign(standIn.sheet, { powers: [] });
  if (!own.sheet) Object.assign(scoresOf(sheet), { fighting: null, agility: null });
  for (const power of powers) {
    const holder = holderOf(sheet, power.name);
    if (holder) holder[power.name.toLowerCase()] = power.rank;
    else sheet.powers.push(power);
  }
  return { name: actor.name, sheet, problems: own.sheet ? own.problems : standIn.problems };
}

/** Each game has its own word for them. */
export function scoresOf(sheet) {
  return sheet.abilities ?? sheet.attributes;
}

/** The values that the importer had to leave off the sheet, in words to add to a message. */
export function faultsOf({ name, problems }) {
  const faults = problems.filter(({ severity, field }) => severity === "ERROR" && field !== "notes");
  const said = faults.map(({ field, message }) => `${field}: ${message}`);
  return said.length ? ` Not all of ${name}'s sheet could be read. ${said.join(" ")}` : "";
}

async function imported(actor) {
  try {
    const { sheets, problems } = await call(`${chosenGame()}.import`, { text: JSON.stringify(plain(actor)) });
    // No rule reads the notes, and a biography would only make every call larger.
    return { name: actor.name, sheet: { ...sheets[0], notes: null }, problems };
  } catch (error) {
    if (error.problem?.code !== "INVALID_INPUT") throw error;
    return { name: actor.name, sheet: null, problems: [] };
  }
}

/** Foundry's own JSON has the stored values, without what a system derives or an Active Effect changes. */
function plain(value, parents = []) {
  if (typeof value !== "object" || value === null) return value;
  if (value.documentName || parents.includes(value)) return null;
  const inner = (each) => plain(each, [...parents, value]);
  if (Array.isArray(value) || value instanceof Set) return [...value].map(inner);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, inner(each)]));
}

/** The part of the sheet that has a field for this ability, if any has. */
function holderOf(sheet, name) {
  const key = name.toLowerCase();
  return key === "resources" ? sheet : Object.hasOwn(scoresOf(sheet), key) && scoresOf(sheet);
}

function asPower([key, held]) {
  const system = typeof held === "object" ? held : { rank: held === 0 ? "00" : held }; // a power's plain 0 is a blank
  return { name: key.charAt(0).toUpperCase() + key.slice(1), system };
}
