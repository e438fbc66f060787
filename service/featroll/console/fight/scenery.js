// Things and hazards: their buttons, and the dialog that writes one.

import { button, h } from "../dom.js";
import { buildForm } from "../form/form.js";
import { onSubmit } from "../form/running.js";
import { newKeptId } from "../roster.js";
import { itemOf, member } from "../schema.js";
import { showDialog } from "./dialog.js";

const KINDS = {
  things: { word: "thing", example: "a taxi", start: {} },
  hazards: { word: "hazard", example: "the fire", start: { radius: "5 m" } },
};

/** A scene's thing or hazard as it goes back in. */
export function asGiven({ id, name, at, weight, material, radius, intensity }) {
  return intensity ? { id, name, at, intensity, radius: `${Number(radius.toFixed(2))} m` } : { id, name, at, weight, material };
}

/** A free spot among those on a scene's map, or nothing if it has no map. */
function midst(scene) {
  if (!scene?.mapped) return undefined;
  const mean = (axis) => Math.round(scene.combatants.reduce((sum, { at }) => sum + at[axis], 0) / scene.combatants.length);
  return { x: mean("x"), y: mean("y") + 4 * (scene.things.length + scene.hazards.length + 1) };
}

function write(game, list, entry, { scene, save, remove }) {
  const { word, example, start } = KINDS[list];
  const { properties } = itemOf(member(game.topics.scene.operations.start.input, list));
  const shape = { properties: { ...properties, name: { ...properties.name, description: "" } } };
  showDialog(entry?.name ?? `A new ${word}`, (close) => {
    const form = buildForm(game, shape, { full: true, omit: ["id", "at"], placeholders: { name: `e.g. ${example}` }, initial: entry ?? start, submit: entry ? "Apply" : "Add it" });
    onSubmit(form, async (values) => {
      const given = { name: `the ${word}`, ...values, id: entry?.id ?? newKeptId(), at: entry?.at ?? midst(scene()) };
      await save(list, given).catch((error) => Promise.reject(Object.assign(error, { field: error.field?.replace(/^\w+\.\d+\./, "") })));
      close();
    });
    const away = () => remove(list, entry).then(close, form.blame);
    return [form.node, entry && h("div.actions", null, button("Remove it", away))];
  });
}

/**
 * A button for each of `setting`'s things and hazards, and those that add one.
 * `save(list, entry)` and `remove(list, entry)` reject with the refusal, and `scene()` is the scene that they lie in.
 */
export function sceneryButtons(game, setting, tools) {
  const opener = (list, entry, text) => button(text, () => write(game, list, entry, tools), { "data-key": `scenery ${entry?.id ?? list}` });
  return Object.entries(KINDS).map(([list, { word }]) => [
    setting[list].map((entry) => opener(list, entry, `✎ ${entry.name}`)),
    opener(list, null, `Add a ${word}`),
  ]);
}
