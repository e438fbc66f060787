// Saving the kept characters that a call has changed.

import { warning } from "../dom.js";
import { KEPT } from "../roster.js";
import { saveChanges } from "../saving.js";

/** Each kept character of an input, as `{id, from, character}` with the character that the result returns for it. */
function returned({ input, result }) {
  const named = Object.keys(input).map((key) => [input[key], result[key]]);
  // An order of play gives each combatant's place in the input.
  const ordered = (result.order ?? []).map(({ index, character }) => [input.combatants?.[index]?.character, character]);
  return [...named, ...ordered]
    .filter(([given, character]) => given?.[KEPT] && character?.document)
    .map(([given, character]) => ({ id: given[KEPT], from: given.document, character }));
}

const hasChanged = ({ from, character }) => from !== character.document;

/** Save what a `played` call did to kept sheets, in place of what it did `earlier`, if it has been played again. */
export function saveSheets(game, played, earlier, onChange) {
  const superseded = earlier ? returned(earlier).filter(hasChanged) : [];
  const changes = new Map();
  for (const change of returned(played)) {
    const other = changes.get(change.id);
    if (other && hasChanged(other)) {
      if (!hasChanged(change) || other.character.document === change.character.document) continue;
      const message = `${change.character.sheet.name} was picked for two parts, and both changed the sheet.`;
      return warning({ message: `${message} Nothing was saved: keep a second copy for one of them.` });
    }
    changes.set(change.id, { ...change, over: superseded.find(({ id }) => id === change.id)?.character.document });
  }
  // A result leaves out someone whom the call no longer changes.
  for (const { id, from, character } of superseded.filter(({ id }) => !changes.has(id))) {
    changes.set(id, { id, from, over: character.document, character: { ...character, document: from } });
  }
  return saveChanges(game, [...changes.values()], onChange);
}
