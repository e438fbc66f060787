// The selected tokens, each with a side, before they start or join a fight.

import { h } from "../../console/dom.js";
import { hasCharacter, nameOf } from "../room.js";
import { check } from "./controls.js";

// What the Judge has typed outlasts a change of selection.
const choices = new Map();

function choiceFor({ id, character }) {
  const usual = { id, side: character.forPlayers ? "Heroes" : "Villains", auto: !character.forPlayers };
  return { ...usual, ...choices.get(id) };
}

/** `{node, combatants}`, where `combatants()` gives each one's `{id, side, auto}`. */
export function lineup(tokens) {
  const ready = tokens.filter(hasCharacter);
  const row = (token) => {
    const { id, side, auto } = choiceFor(token);
    const choose = (change) => choices.set(id, { ...choices.get(id), ...change });
    const sideBox = h("input", { value: side, "aria-label": "Side", oninput: () => choose({ side: sideBox.value.trim() }) });
    const autoBox = h("input", { type: "checkbox", checked: auto, onchange: () => choose({ auto: autoBox.checked }) });
    const warning = !token.visible && h("small.quiet", null, "Hidden until they act.");
    const name = h("div.stack", null, h("b", null, nameOf(token)), warning);
    return h("li", { "aria-label": nameOf(token) }, name, sideBox, check("Auto", autoBox));
  };
  const others = tokens.filter((token) => !hasCharacter(token)).map(({ name }) => name);
  const leftOut = others.length > 0 && h("p.caveat", null, `Left out, with no character to play: ${others.join(", ")}.`);
  return { node: [h("ul.lineup", null, ready.map(row)), leftOut], combatants: () => ready.map(choiceFor) };
}
