// The Judge's dialogs: one for a combatant, and one for the whole fight.

import { button, fill, h, option, warning } from "../dom.js";
import { checkInput, field, numberInput, textInput } from "../form/inputs.js";
import { roster } from "../roster.js";
import { findFighter, loadStock, stock, stockId } from "../stock.js";
import { label } from "../words.js";
import { showDialog } from "./dialog.js";
import { diceSetting } from "./dice.js";
import { reinforce } from "./links.js";
import { covers } from "./member.js";
import { newMember } from "./muster.js";
import { drawPowers, sidesOf } from "./parts.js";
import { asGiven, sceneryButtons } from "./scenery.js";

const MORE_ROUNDS = 20;
const OWN_STATE = "own";
const REACTIONS = [["ASK", "Ask each time"], ["BEST", "Take the suggested one"], ["NEVER", "Never react"]];

/** Show a dialog. `draw(tools)` gives its content, and it closes once an edit has been made. */
function open(fight, title, draw) {
  const { scene } = fight;
  const trouble = h("div");
  const complain = (error) => fill(trouble, warning(error)).scrollIntoView({ block: "nearest" });
  showDialog(title, (close) => {
    async function edit(label, input, more, blame = complain) {
      if (fight.scene !== scene) return blame(new Error("The fight has moved on. Close this, and open it again."));
      if (await fight.play({ operation: "edit", label, input, ...more })) return close();
      const { problem } = fight;
      fight.problem = null;
      if (problem) return blame(problem);
    }
    return [draw({ edit, close, complain }), trouble];
  });
}

function choice(title, entries, value) {
  const input = h("select", null, entries.map(([key, words]) => option(key, words)));
  if (value) input.value = value;
  return { input, node: field(title, {}, input) };
}

/** `{node, read}`, where `read` gives the meters that were changed, or nothing if none was. */
function metersControl({ meters }) {
  const inputs = meters.map(({ name, current, full }) => {
    const control = numberInput(name, { maximum: full ?? undefined });
    control.write(current);
    return control;
  });
  const read = () => {
    const typed = meters.map(({ name }, at) => ({ name, current: inputs[at].read() ?? meters[at].current }));
    const changed = typed.filter(({ current }, at) => current !== meters[at].current);
    return changed.length ? changed : undefined;
  };
  return { node: h("div.fields.brief", null, inputs.map(({ node }) => node)), read };
}

/** A state to add. Its size and its other combatant are asked for only once the service wants them. */
function stateControl(scene, combatant) {
  const name = choice("Add a state", [["", "None"], ...scene.stateNames.map((state) => [state, label(state)]), [OWN_STATE, "One of my own…"]]);
  const own = textInput("Its name", { maxLength: 100 });
  const rounds = numberInput(`${label(scene.roundWord)}s it lasts`, { minimum: 1 });
  const amount = numberInput("How much", {});
  const others = scene.combatants.filter((each) => each !== combatant).map(({ id, name }) => [id, name]);
  const other = choice("By or on whom", others);
  const asked = { amount, other };
  const reset = () => {
    rounds.node.hidden = !name.input.value;
    own.node.hidden = name.input.value !== OWN_STATE;
    amount.node.hidden = other.node.hidden = true;
  };
  rounds.input.placeholder = "As usual";
  name.input.addEventListener("change", reset);
  reset();
  return {
    nodes: [name.node, own.node, rounds.node, amount.node, other.node],
    read: () => {
      const state = { name: name.input.value, rounds: rounds.read() };
      if (!own.node.hidden) Object.assign(state, { name: own.read() ?? "", own: true });
      if (!amount.node.hidden) state.amount = amount.read();
      if (!other.node.hidden) state.other = other.input.value;
      return name.input.value ? [state] : undefined;
    },
    ask: ({ field = "" }) => {
      const control = asked[field?.match(/setStates\.0\.(amount|other)$/)?.[1]];
      if (!control?.node.hidden) return false;
      control.node.hidden = false;
      control.input.focus();
      return true;
    },
  };
}

export function editCombatant(fight, combatant) {
  const { scene } = fight;
  const { id, name } = combatant;
  open(fight, name, ({ edit, close, complain }) => {
    const points = metersControl(combatant);
    const side = choice("Side", sidesOf(scene).map((each) => [each, each]), combatant.side);
    const auto = checkInput("Plays itself", { default: combatant.auto });
    const cover = choice("Cover", covers(fight.game).map((each) => [each, label(each)]), combatant.cover);
    const hidden = checkInput("Hidden from foes", { default: combatant.hidden });
    const react = choice("Reactions", REACTIONS, combatant.orders.react);
    const spend = checkInput("Ask about spending", { default: combatant.orders.spend === "ASK" });
    const orders = () => ({ react: react.input.value, spend: spend.input.checked ? "ASK" : "NEVER" });
    const state = stateControl(scene, combatant);
    const present = combatant.states.map((each) => ({ name: each.name, ...checkInput(each.label, { default: true }) }));
    const apply = () => {
      const cleared = [...new Set(present.filter(({ input }) => !input.checked).map((each) => each.name))];
      const change = {
        meters: points.read(),
        side: side.input.value === combatant.side ? undefined : side.input.value,
        auto: auto.read(),
        cover: cover.input.value === combatant.cover ? undefined : cover.input.value,
        hidden: hidden.read(),
        orders: react.input.value === combatant.orders.react && spend.read() === undefined ? undefined : orders(),
        clearStates: cleared.length ? cleared : undefined,
        setStates: state.read(),
      };
      if (Object.values(change).every((value) => value === undefined)) return close();
      const blame = (error) => complain(state.ask(error) ? { message: "That state needs one more thing." } : error);
      edit(`Change ${name}`, { changes: [{ combatant: id, ...change }] }, {}, blame);
    };
    points.node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or it would go on to press the pencil, once the dialog has closed
      apply();
    });
    return [
      points.node,
      present.length > 0 && h("fieldset.field", null, h("legend.label", null, "States"), present.map(({ node }) => node)),
      h("div.fields.brief", null, state.nodes, side.node, cover.node, react.node, auto.node, spend.node, hidden.node),
      h(
        "div.actions",
        null,
        button("Apply", apply, { class: "primary" }),
        button("Remove from the fight", () => edit(`Remove ${name}`, { remove: [id] })),
      ),
      h("section.stack", null, h("h3", null, "Powers"), drawPowers(combatant.powers)),
    ];
  });
}

function joining(fight, { edit, complain }) {
  const { game, scene, record } = fight;
  const who = choice("Character", roster(game).map(({ id, name }) => [id, name]));
  const count = numberInput("How many", { minimum: 1, default: 1 });
  const side = choice("Side", sidesOf(scene).map((each) => [each, each]));
  // Someone from the line-up joins their own side. Anyone else is more likely a foe.
  const guess = () => {
    const own = record.sides.find(({ members }) => members.some(({ id }) => id === who.input.value));
    side.input.value = (own ?? record.sides[1]).name;
  };
  who.input.addEventListener("change", guess);
  const offerStock = () => {
    who.input.append(h("optgroup", { label: "Stock cast" }, stock(game).map(({ id, name }) => option(id, name))));
    if (!roster(game).length) who.input.value = stockId("Thug");
    guess();
  };
  loadStock(game).then(offerStock, complain);
  guess();
  async function add() {
    const kept = findFighter(game, who.input.value);
    const auto = record.sides.find(({ name }) => name === side.input.value)?.auto ?? false;
    const role = newMember(kept.id).bystander && "BYSTANDER";
    const { combatants, links } = await reinforce(fight, kept, count.read() ?? 1, { side: side.input.value, auto, role });
    await edit(`Add ${kept.name}`, { add: combatants }, { links, names: { [combatants[0].id]: kept.name } });
  }
  const adder = button("Add to the fight", () => add().catch(complain));
  return [h("div.fields.brief", null, who.node, side.node, count.node), h("div.actions", null, adder)];
}

function scenery(fight, edit) {
  const { game, scene } = fight;
  const refuse = (error) => Promise.reject(error);
  return sceneryButtons(game, { things: scene.things.map(asGiven), hazards: scene.hazards.map(asGiven) }, {
    scene: () => scene,
    save: (list, entry) => edit(`Set out ${entry.name}`, { [list]: [entry] }, {}, refuse),
    remove: (_, entry) => edit(`Remove ${entry.name}`, { remove: [entry.id] }, {}, refuse),
  });
}

export function editFight(fight) {
  const { scene, record } = fight;
  open(fight, "The Judge", (tools) => {
    const { edit, close } = tools;
    const leave = (restore) => () => {
      close();
      fight.close({ restore });
    };
    const more = `Play ${MORE_ROUNDS} more ${scene.roundWord}s`;
    return [
      diceSetting(fight),
      h("section.stack", null, h("h3", null, "Someone joins"), joining(fight, tools)),
      h("section.stack", null, h("h3", null, "Things and hazards"), h("div.actions", null, scenery(fight, edit))),
      h(
        "section.stack",
        null,
        h("h3", null, "This fight"),
        h(
          "div.actions",
          null,
          scene.prompt && button("End the fight", () => edit("End the fight", { end: true })),
          scene.over && scene.winner === null && button(more, () => edit(more, { maxRounds: scene.round + MORE_ROUNDS })),
          button(record.links.length ? "Discard it, and put the sheets back" : "Discard it", leave(true)),
        ),
      ),
    ];
  });
}
