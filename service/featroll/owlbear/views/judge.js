// What only the Judge may do to a fight.

import { button, fill, h, option } from "../../console/dom.js";
import { label } from "../../console/words.js";
import { inScene } from "../fight.js";
import { askKeeper } from "../requests.js";
import { field, twice } from "./controls.js";
import { lineup } from "./lineup.js";

/** `ask(job, input)` has the keeper do something to the fight as it is shown, and `close()` closes it. */
export function judgesTools(fight, scene, { ask, close, run }) {
  const keep = scene.prompt
    ? twice("Close the fight", "It is not finished. Tokens will keep their wounds.", close)
    : button("Close the fight", close, { class: "primary" });
  const undo = fight.canUndo && button("Undo", () => ask("undo"));
  return [h("div.actions", null, keep, undo, discarding(fight, run)), changing(scene, ask)];
}

export function discarding({ id }, run) {
  return twice("Discard the fight", "Characters will stay as they were before it.", () => run(() => askKeeper("discard", { id })));
}

function changing(scene, ask) {
  const who = h(
    "select",
    { onchange: draw },
    scene.combatants.map(({ id, name }) => option(id, name)),
  );
  const tools = h("div.stack");

  function draw() {
    const combatant = inScene(scene, who.value);
    const change = (changes) => ask("edit", { input: { changes: [{ combatant: combatant.id, ...changes }] } });
    const state = h(
      "select",
      null,
      scene.stateNames.map((name) => option(name, label(name))),
    );
    const clearing = ({ name }) => button(`Clear ${label(name)}`, () => change({ clearStates: [name] }));
    const cover = h(
      "select",
      { onchange: () => change({ cover: cover.value }) },
      ["NONE", "PARTIAL", "FULL"].map((name) => option(name, label(name))),
    );
    cover.value = combatant.cover;
    const rounds = h("input", { type: "number", min: 1, placeholder: "By rule" });
    const set = (event) => {
      event.preventDefault();
      change({ setStates: [{ name: state.value, rounds: rounds.value ? rounds.valueAsNumber : undefined }] });
    };
    fill(
      tools,
      h("form.line.state", { onsubmit: set }, field("State", state), field("Rounds", rounds), h("button", null, "Set it")),
      scene.mapped && field("Cover", cover),
      h(
        "div.actions",
        null,
        combatant.states.map(clearing),
        button(combatant.auto ? "Take off Auto" : "Put on Auto", () => change({ auto: !combatant.auto })),
        button("Take out of the fight", () => ask("leave", { combatant: combatant.id })),
      ),
    );
  }

  draw();
  return h("details", null, h("summary", null, "Change a combatant"), h("div.stack", null, field("Who", who), tools));
}

export function joining(tokens, ask) {
  const { node, combatants } = lineup(tokens);
  const add = button("Add to the fight", () => ask("join", { combatants: combatants() }));
  return [node, h("div.actions", null, add)];
}
