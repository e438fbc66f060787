// Drawing a fight. What happened is in the message, and the rest is drawn for each user.

import { button, caveatNotes, element } from "./card.js";
import { actorOf } from "./table.js";

const FEWEST_SHOWN = 2;
const MOST_SHOWN = 8;
const MOST_BUTTONS = 6;

const owns = (id) => Boolean(actorOf(id)?.isOwner);
const nameOf = (combatants, wanted) => combatants.find(({ id }) => id === wanted)?.name;

/** What has happened, with the latest move in view. `line(event)` gives an event's words. */
export function renderStory(fight, line = ({ summary }) => summary) {
  const { scene, events, latest } = fight;
  const round = (number) => `${scene.roundWord[0].toUpperCase()}${scene.roundWord.slice(1)} ${number}`;
  const draw = (event) => {
    const drawn = element("p", "featroll-event", line(event));
    if (event.color) drawn.dataset.color = event.color;
    return drawn;
  };
  const told = events.filter(line);
  const cut = Math.max(told.length - Math.min(Math.max(latest, FEWEST_SHOWN), MOST_SHOWN), 0);
  const older = told.slice(0, cut).flatMap((event, at) => [
    event.round !== told[at - 1]?.round && element("p", "featroll-round", round(event.round)),
    draw(event),
  ]);
  const ending = scene.winner ? `The ${scene.winner} have won.` : "The fight is over, with no winner.";
  return element("div", "featroll-card", [
    element("p", "featroll-title", round(scene.round)),
    older.length > 0 && folded("Earlier", older),
    ...told.slice(cut).map(draw),
    !scene.prompt && element("p", "featroll-question", ending),
  ]);
}

/** The whole scene, for the GM whose browser keeps it. */
export function renderForGM(fight, { act, order, edit, join, undo, followUp }) {
  const { prompt, combatants, followUps } = fight.scene;
  const toggle = ({ id, auto }) => button(auto ? "Take over" : "Auto", () => edit({ changes: [{ combatant: id, auto: !auto }] }));
  const card = renderStory(fight, ({ summary, detail }) => detail || summary);
  card.append(element("div", "featroll-controls", [
    ...[...fight.notes, ...caveatNotes(fight)].map((note) => element("p", "featroll-note", note)),
    ...(prompt ? renderPrompt(prompt, combatants, act) : []),
    element("ul", "featroll-roster", combatants.map((each) => renderCombatant(each, prompt && toggle(each)))),
    prompt && renderOrders(combatants.filter(({ auto }) => !auto), order),
    followUps.length > 0 && renderFollowUps(followUps, combatants, followUp),
    element("div", "featroll-buttons featroll-tools", [
      undo && button("Undo", () => undo()),
      prompt && button("Add the selected tokens", () => join()),
      prompt && button("End the fight", () => edit({ end: true })),
    ]),
  ]));
  return card;
}

/** The view of this user's side, or else the last, which is an onlooker's. */
export function renderForPlayer(views, { act, order }) {
  const isMine = ({ id, meters }) => meters && owns(id);
  const isAsked = ({ prompt }) => prompt?.options && owns(prompt.decidedBy);
  const view = views.find(isAsked) ?? views.find(({ combatants }) => combatants.some(isMine)) ?? views.at(-1);
  const { prompt, combatants } = view;
  const waiting = prompt && element("p", "featroll-question", `Waiting for ${nameOf(combatants, prompt.combatant) ?? "the GM"}.`);
  return element("div", "featroll-controls", [
    ...(isAsked(view) ? renderPrompt(prompt, combatants, act) : [waiting]),
    element("ul", "featroll-roster", combatants.map((each) => renderCombatant(isMine(each) ? each : { ...each, meters: null }))),
    prompt && renderOrders(combatants.filter(isMine), order),
  ]);
}

function folded(title, parts) {
  return element("details", "featroll-working", [element("summary", "featroll-toggle", title), ...parts]);
}

function renderPrompt({ decidedBy: combatant, question, options }, combatants, act) {
  const box = Object.assign(document.createElement("input"), { type: "number", value: 0, required: true });
  const choose = ({ id }) => box.reportValidity() && act({ combatant, option: id, shift: box.valueAsNumber });
  const odds = ({ chance, chanceOf }) => (chance === null ? "" : ` (${Math.round(chance * 100)}% ${chanceOf})`);
  const draw = (option) => {
    const first = button(option.label + odds(option), () => choose(option));
    const others = option.alike.map((each) => button(`or ${nameOf(combatants, each.target)}`, () => choose(each)));
    return others.length ? element("div", "featroll-alike", [first, ...others]) : first;
  };
  const buttons = options.map(draw);
  const more = buttons.length > MOST_BUTTONS + 1 ? buttons.splice(MOST_BUTTONS) : [];
  return [
    element("p", "featroll-question", question),
    element("div", "featroll-buttons featroll-options", [
      options.some(({ takesShift }) => takesShift) && element("label", "featroll-shift", ["Column shift", box]),
      ...buttons,
      more.length > 0 && folded(`${more.length} more`, [element("div", "featroll-buttons", more)]),
    ]),
  ];
}

/** Those for the GM's own tokens are seldom wanted, and are folded away. */
function renderFollowUps(followUps, combatants, followUp) {
  const buttons = (arePlayers) => followUps.flatMap(({ combatant, reason }, at) => {
    const name = nameOf(combatants, combatant);
    const label = reason.includes(name) ? reason : `${name}: ${reason}`;
    const isWanted = Boolean(actorOf(combatant)?.hasPlayerOwner) === arePlayers;
    return isWanted ? [button(label, () => followUp({ at, left: followUps.length }))] : [];
  });
  const others = buttons(false);
  return element("div", "featroll-buttons", [
    ...buttons(true),
    others.length > 0 && folded("For the others", [element("div", "featroll-buttons", others)]),
  ]);
}

function renderCombatant({ name, side, standing, health, cover, hidden, meters, states }, control) {
  const points = meters?.map(({ name, current, full }) => `${name} ${current}${full === null ? "" : `/${full}`}`);
  const looks = health && health !== "DOWN" ? [health.toLowerCase().replace("_", " ")] : [];
  const covered = cover !== "NONE" && `${cover.toLowerCase()} cover`;
  const facts = [...(points ?? looks), ...states.map(({ label }) => label), covered, hidden && "hidden", !standing && "out"];
  const words = [element("strong", "", name), element("span", "", [` (${side})`, ...facts.filter(Boolean)].join(", "))];
  return element("li", "featroll-combatant", [element("span", "featroll-facts", words), control]);
}

function renderOrders(combatants, order) {
  const choice = ({ id, name, orders }, kind, title, choices) => {
    const box = element("select", "", Object.entries(choices).map(([value, text]) => new Option(text, value)));
    box.value = orders[kind];
    box.onchange = () => order({ combatant: id, orders: { [kind]: box.value } });
    return element("label", "featroll-order", [`${name} ${title}`, box]);
  };
  const boxes = combatants.filter(({ orders }) => orders).flatMap((each) => [
    choice(each, "react", "reacts", { ASK: "when asked", BEST: "as suggested", NEVER: "never" }),
    choice(each, "spend", "spends points", { ASK: "when asked", NEVER: "never" }),
  ]);
  return boxes.length > 0 && folded("Standing orders", boxes);
}
