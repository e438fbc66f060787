// An actor's Health, Karma and states, wherever its game system keeps them.

// A sheet's field for each meter that an actor may have.
export const FIELDS = { Health: "health", Karma: "karma", Sanity: "sanity", "Drama Points": "dramaPoints" };
const HOLDERS = ["attributes.", "secondaryAbilities.", "resources.", "abilities.", "primaryAbilities.", ""];

// Foundry's own status effect for each state that has one.
const EFFECTS = {
  AFRAID: "fear",
  BLIND: "blind",
  BLINDED: "blind",
  BURNING: "burning",
  CORRODING: "corrode",
  DEAD: "dead",
  DYING: "bleeding",
  FLYING: "fly",
  HELD: "restrain",
  INVISIBLE: "invisible",
  KNOCKED_OUT: "unconscious",
  MIND_KNOCKED_OUT: "unconscious",
  OUT_COLD: "unconscious",
  PARTIALLY_HELD: "restrain",
  PARTLY_HELD: "restrain",
  PRONE: "prone",
  SNARED: "restrain",
  STUNNED: "stun",
  TAKEN_OUT: "unconscious",
  UNCONSCIOUS: "unconscious",
};

/** The points that the actor keeps as numbers, by the meter's name. */
export function pointsOn(actor) {
  const kept = Object.keys(FIELDS).map((meter) => [meter, pathOf(actor, meter)]);
  return Object.fromEntries(kept.filter(([, path]) => path).map(([meter, path]) => [meter, Number(read(actor, path))]));
}

/**
 * Set `points`, by the meter's name, and go from the states `before` to those `after`. Gives the meters that the actor
 * has no place for, or that its system worked out afresh.
 */
export async function writeTo(actor, { points, before, after }) {
  const changes = Object.assign({}, ...Object.entries(points).map(([meter, left]) => changesFor(actor, meter, left)));
  if (Object.keys(changes).length) await actor.update(changes);
  const [had, has] = [before, after].map((states) => states.map((state) => EFFECTS[state]));
  // A system may have replaced Foundry's list, which is an array in v13 and an object in v14.
  for (const { id } of Object.values(CONFIG.statusEffects)) {
    if (had.includes(id) !== has.includes(id)) await actor.toggleStatusEffect(id, { active: has.includes(id) });
  }
  const now = pointsOn(actor);
  return Object.keys(points).filter((meter) => now[meter] !== points[meter]);
}

// `modifyTokenAttribute` will not do: it caps a value at its `max`, which some systems leave at 0 for Karma.
function changesFor(actor, meter, left) {
  const path = pathOf(actor, meter);
  if (!path) return {};
  const { healthByForm, karma } = actor.system;
  const changes = { [`system.${path}`]: left };
  // Two systems work the value out from something else: one from each form's Health, and one from a ledger of Karma.
  if (meter === "Health" && healthByForm) changes[`system.healthByForm.${formOf(actor.system)}`] = left;
  if (meter === "Karma" && Array.isArray(karma?.history)) {
    const entry = { timestamp: new Date().toISOString(), type: "featroll", description: "Spent or earned" };
    changes["system.karma.history"] = [...karma.history, { ...entry, amount: left - read(actor, path) }];
  }
  return changes;
}

function formOf({ currentFormId, forms = [] }) {
  return currentFormId || (forms.find(({ isPrimary }) => isPrimary) ?? forms[0])?.id || "default";
}

/** A number that stands beside a rank's name is left alone, since the two would then disagree. */
function pathOf(actor, meter) {
  const places = HOLDERS.map((holder) => holder + FIELDS[meter]).filter((place) => !read(actor, `${place}.rank`));
  return places.flatMap((place) => [`${place}.value`, place]).find((path) => isNumber(read(actor, path)));
}

function read(actor, path) {
  return foundry.utils.getProperty(actor.system ?? {}, path);
}

function isNumber(value) {
  return typeof value === "number" || (typeof value === "string" && /^-?\d+$/.test(value));
}
