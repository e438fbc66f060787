// What the rules say comes after a fight, such as awards and healing, for the Judge to roll once it is closed.

import { button, fill, h } from "../../console/dom.js";
import { recall, remember } from "../../console/storage.js";
import OBR from "../generated/sdk.js";
import { followUp } from "../rolling.js";
import { findToken, hasCharacter, isPlayers, nameOf } from "../room.js";

function labelOf({ combatant, reason }) {
  const token = findToken(combatant);
  return reason.includes(token.character.name) ? reason : `${nameOf(token)}: ${reason}`;
}

export function afterward(run) {
  const name = `owlbear.afterward.${OBR.room.id}.${OBR.player.id}`;
  const node = h("div.stack");
  let left = recall(name, "sessionStorage") ?? [];

  function offer(followUps) {
    left = followUps.map(({ input, ...rest }) => ({ ...rest, input: { ...input, character: undefined } }));
    remember(name, left, "sessionStorage");
    draw();
  }

  function draw() {
    const press = (each) => () =>
      run(async () => {
        await followUp(each);
        offer(left.filter((other) => other !== each));
      });
    const here = left.filter(({ combatant }) => hasCharacter(findToken(combatant)));
    const buttons = (arePlayers) =>
      here.filter(({ combatant }) => isPlayers(combatant) === arePlayers).map((each) => button(labelOf(each), press(each)));
    const others = buttons(false);
    const parts = [
      h("h2", null, "After the fight"),
      buttons(true),
      others.length > 0 && h("details", null, h("summary", null, "For the others"), h("div.stack", null, others)),
      h("div.actions", null, button("Done", () => offer([]))),
    ];
    fill(node, here.length > 0 && parts);
    return node;
  }

  return { offer, draw };
}
