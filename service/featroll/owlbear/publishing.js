// What players are shown of a fight. Every browser in the room gets it, so it is made only from `scene.view`.

import { post } from "./service.js";

/** A view for each side that has one of the `players` characters, or else an onlooker's. */
export function viewsOf(scene, players) {
  const isPlayers = (id) => players.includes(id);
  const sides = [...new Set(scene.combatants.filter(({ id }) => isPlayers(id)).map(({ side }) => side))];
  return Promise.all((sides.length > 0 ? sides : [undefined]).map((side) => viewOf(scene, side, isPlayers)));
}

/** Only what the popover uses. The Judge may run some of that side, and their sheets, points and options are left out. */
async function viewOf({ document }, side, isPlayers) {
  const { view } = await post("/v1/scene/view", { scene: { document }, side });
  const seen = view.combatants.filter(({ id, hidden }) => !hidden || isPlayers(id));
  const isSeen = (id) => seen.some((each) => each.id === id);
  const shown = ({ id, name, side, role, standing, health, cover, hidden, states, meters, orders, character }) => ({
    ...{ id, name, side, role, standing, health, cover, hidden, states, meters: [] },
    ...(character && isPlayers(id) && { meters, orders, character: { document: character.document } }),
  });
  const { round, roundWord, move, over, winner, unit, order, prompt } = view;
  const isOpen = prompt?.options.length > 0 && isPlayers(prompt.decidedBy);
  const awaited = prompt && { combatant: isSeen(prompt.combatant) ? prompt.combatant : null, options: [] };
  return {
    ...{ round, roundWord, move, over, winner, unit },
    order: order.filter(({ combatant }) => isSeen(combatant)),
    prompt: isOpen ? prompt : awaited,
    combatants: seen.map(shown),
  };
}
