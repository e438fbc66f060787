// The Judge's modifier and an option's further fields, such as a distance or cover.

import { fill, h } from "../dom.js";
import { buildForm } from "../form/form.js";
import { has, member } from "../schema.js";

// The one field that holds combatants, and so belongs to no operation of a game.
const OTHERS = "also";
// The one that the map asks for.
const POINT = "to";

/** An option names its fields. Each has the shape that it has in the game's own operations. */
function shapeOf({ operations }, key) {
  const owner = [operations.attack, operations.feat, ...Object.values(operations)].filter(Boolean).find(({ input }) => has(input, key));
  return owner ? member(owner.input, key) : { type: "string", maxLength: 200 };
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

/** `{node, read, blame}`, or null if no option takes anything. It switches off the options in `prompt` that do not fit. */
export function adjuster({ game, scene, record }, prompt) {
  const { options, combatant } = scene.prompt;
  const keys = [...new Set(options.flatMap(({ inputs }) => inputs))].filter((key) => key !== POINT);
  const shifts = options.some(({ takesShift }) => takesShift);
  if (!shifts && !keys.length) return null;
  const own = keys.filter((key) => key !== OTHERS);
  const properties = Object.fromEntries(own.map((key) => [key, shapeOf(game, key)]));
  if (shifts) properties.shift = member(game.topics.scene.operations.act.input, "shift");
  const form = buildForm(game, { properties }, {
    front: ["shift", ...own.filter((key) => /^(distance|range)/.test(key))],
    titles: { shift: "Modifier" },
    keptId: record.links.find((link) => link.combatant === combatant)?.kept,
  });
  const others = keys.includes(OTHERS) && othersControl(scene);
  const title = h("summary", null, "Modifiers");
  const note = h("p.hint", null, "A positive modifier helps whoever acts. The odds shown leave all of this out.");
  const node = h("details.adjust", null, title, h("div.stack", null, form.node, others?.node, note));

  function read() {
    const { shift, ...input } = form.read();
    if (others && others.read().length) input[OTHERS] = others.read();
    return { shift: shift || undefined, input: Object.keys(input).length ? input : undefined };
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
    form.blame(Object.assign(error, { field: error.field.replace(/^input\./, "") }));
    return true;
  }

  return { node, read, blame };
}
