// The Judge's modifier and an option's further fields, such as a distance or cover.

import { fill, h, option } from "../dom.js";
import { buildForm } from "../form/form.js";
import { field } from "../form/inputs.js";
import { onSubmit } from "../form/running.js";
import { has, member } from "../schema.js";
import { showDialog } from "./dialog.js";

/** An option names its fields. Each has the shape that it has in the game's own operations. */
function shapeOf({ operations }, key) {
  const owner = [operations.attack, operations.feat, operations.pool, ...Object.values(operations)].filter(Boolean).find(({ input }) => has(input, key));
  return owner ? member(owner.input, key) : { type: "integer" }; // a number box passes on any other text as it is
}

function othersControl({ combatants, prompt }) {
  const others = combatants.filter(({ id }) => id !== prompt.combatant);
  const boxes = others.map(({ id }) => h("input", { type: "checkbox", value: id }));
  const choices = boxes.map((box, at) => h("label.check", null, box, others[at].name));
  return {
    node: h("fieldset.field", null, h("legend.label", null, "Also caught"), choices),
    read: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}

function afterControl({ combatants, prompt }) {
  const others = combatants.filter(({ id, standing }) => standing && id !== prompt.combatant);
  const input = h("select", null, option("", "—"), others.map(({ id, name }) => option(id, name)));
  return { node: field("Wait until after", {}, input), read: () => input.value };
}

const PICKERS = { also: othersControl, after: afterControl };

/** A form for `keys`, whose lists are those of the combatant who must decide. */
function formFor({ game, scene, record }, keys, shifts, options) {
  const { combatant } = scene.prompt;
  const properties = Object.fromEntries(keys.map((key) => [key, shapeOf(game, key)]));
  if (shifts) properties.shift = member(game.topics.scene.operations.act.input, "shift");
  const own = record.sides.flatMap(({ members }) => members).find(({ id }) => combatant === id || combatant.startsWith(`${id}-`));
  const keptId = record.links.find((link) => link.combatant === combatant)?.kept ?? own?.id;
  return buildForm(game, { properties }, { titles: { shift: "Modifier" }, keptId, ...options });
}

const asTerms = ({ shift, ...input }) => ({ shift: shift || undefined, input: Object.keys(input).length ? input : undefined });
const ownField = (error) => Object.assign(error, { field: error.field?.replace(/^input\./, "") });

/** Ask what a free roll is made with, and against what. `play(terms)` resolves to whether it was played. */
export function askForFeat(fight, { label, inputs, takesShift }, play) {
  const { scene } = fight;
  showDialog("A free roll", (close) => {
    const form = formFor(fight, inputs, takesShift, { front: ["ability", "trait", "traits", "intensity", "resistance", "shift"], submit: "Roll" });
    onSubmit(form, async (values) => {
      if (fight.scene !== scene) throw new Error("The fight has moved on. Close this, and open it again.");
      if (await play(asTerms(values))) return close();
      const { problem } = fight;
      fight.problem = null;
      if (problem) throw ownField(problem);
    });
    return [h("p", null, label), form.node];
  });
}

/** `{node, read, blame}`, or null if no option takes anything. It switches off the options in `prompt` that do not fit. */
export function adjuster(fight, prompt) {
  const { scene } = fight;
  const { options } = scene.prompt;
  // The map asks for a point, and a free roll asks for its own terms.
  const usual = options.filter(({ action }) => action !== "feat");
  const keys = [...new Set(usual.flatMap(({ inputs }) => inputs))].filter((key) => key !== "to");
  const shifts = usual.some(({ takesShift }) => takesShift);
  if (!shifts && !keys.length) return null;
  const own = keys.filter((key) => !(key in PICKERS));
  const form = formFor(fight, own, shifts, { front: ["shift", ...own.filter((key) => !scene.mapped && /^(distance|range)/.test(key))] });
  const pickers = keys.filter((key) => key in PICKERS).map((key) => ({ key, ...PICKERS[key](scene) }));
  const title = h("summary", null, "Modifiers");
  const note = h("p.hint", null, "A positive modifier helps whoever acts. The odds shown leave all of this out. Moves that cannot use it are switched off.");
  const node = h("details.adjust", null, title, h("div.stack", null, form.node, pickers.map(({ node }) => node), note));

  function read() {
    const picked = pickers.map(({ key, read }) => [key, read()]).filter(([, value]) => value.length);
    return asTerms({ ...form.read(), ...Object.fromEntries(picked) });
  }

  const sync = () => {
    const { shift, input = {} } = read();
    const used = Object.keys(input).length + Boolean(shift);
    fill(title, "Modifiers", used > 0 && h("span.badge", null, `${used} set`));
    prompt.toggleAttribute("data-adjusted", used > 0);
    for (const each of prompt.querySelectorAll("[data-option]")) {
      const { takesShift, inputs } = options.find(({ id }) => id === each.dataset.option);
      each.disabled = Boolean(shift && !takesShift) || Object.keys(input).some((key) => !inputs.includes(key));
    }
  };
  node.addEventListener("input", sync);

  /** Show a refusal beside its field. False if it is about none of these. */
  function blame(error) {
    if (!/^(shift|input)\b/.test(error.field ?? "")) return false;
    node.open = true;
    form.blame(ownField(error));
    return true;
  }

  return { node, read, blame };
}
