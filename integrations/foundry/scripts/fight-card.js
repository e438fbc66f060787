// A fight's cards. What happened is in the message, and the buttons are drawn for each user who may press them.

import { button, caveatNotes, element, renderSteps } from "./card.js";

/** What a scene operation gave, as HTML. `label` is the move that led to it. */
export function renderStep(played, label, notes) {
  const { scene, events, steps } = played;
  const ending = scene.winner ? `The ${scene.winner} have won.` : "The fight is over, with no winner.";
  return element("div", "featroll-card", [
    element("p", "featroll-title", `${scene.roundWord[0].toUpperCase()}${scene.roundWord.slice(1)} ${scene.round}`),
    label && element("p", "featroll-label", label),
    ...events.map(renderEvent),
    ...[...notes, ...caveatNotes(played)].map((note) => element("p", "featroll-note", note)),
    element("p", "featroll-question", scene.prompt?.question ?? ending),
    renderSteps(steps.filter((step) => !step.endsWith(scene.prompt?.question))),
  ]).outerHTML;
}

/** The prompt's options for whoever owns its token, everyone's state, and the GM's own buttons. */
export function renderControls({ prompt, combatants }, { act, edit, join }) {
  const decider = combatants.find(({ id }) => id === prompt?.combatant);
  const isJudging = game.user.isGM && Boolean(prompt);
  return element("div", "featroll-controls", [
    decider && owns(decider) && renderOptions(prompt.options, decider, act),
    element("ul", "featroll-roster", combatants.map((each) => renderCombatant(each, isJudging && edit))),
    isJudging && element("div", "featroll-buttons", [
      button("Add the selected tokens", join),
      button("End the fight", () => edit({ end: true })),
    ]),
  ]);
}

function renderEvent({ summary, color }) {
  const event = element("p", "featroll-event", summary);
  if (color) event.dataset.color = color;
  return event;
}

function renderOptions(options, decider, act) {
  const box = Object.assign(document.createElement("input"), { type: "number", value: 0, required: true });
  const choose = ({ id, label }) => {
    if (!box.reportValidity()) return;
    const shift = box.valueAsNumber;
    const shifted = shift ? ` (${shift > 0 ? "+" : ""}${shift}CS)` : "";
    act({ option: id, shift }, `${decider.name}: ${label}${shifted}`);
  };
  const chance = (option) => (option.chance === null ? "" : ` (${Math.round(option.chance * 100)}%)`);
  return element("div", "featroll-buttons featroll-options", [
    options.some(({ takesShift }) => takesShift) && element("label", "featroll-shift", ["Column shift", box]),
    ...options.map((option) => button(option.label + chance(option), () => choose(option))),
  ]);
}

function renderCombatant(combatant, edit) {
  const { id, name, side, auto, standing, meters, states } = combatant;
  const points = meters.map(({ name, current, full }) => `${name} ${current}${full === null ? "" : `/${full}`}`);
  const facts = [...(owns(combatant) ? points : []), ...states.map(({ label }) => label), ...(standing ? [] : ["out"])];
  const toggle = () => edit({ changes: [{ combatant: id, auto: !auto }] });
  return element("li", "featroll-combatant", [
    element("span", "featroll-facts", [`${name} (${side})`, ...facts].join(", ")),
    edit && button(auto ? "Take over" : "Auto", toggle),
  ]);
}

function owns({ id }) {
  return game.user.isGM || Boolean(foundry.utils.fromUuidSync(id)?.actor?.isOwner);
}
