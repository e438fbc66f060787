// Fitting a fight's card to whoever is looking at it.

import { button, element } from "./card.js";
import { renderForGM, renderForPlayer } from "./fight-card.js";
import { buttonsOf, resumeFight } from "./fight.js";
import { cardOf, loadFight } from "./fights.js";
import { keptOn, pressing } from "./messages.js";

export function addFightControls(message, card) {
  const { fight: shown } = keptOn(message);
  if (!shown || cardOf(shown.id) !== message) return;
  if (!shown.views) {
    const resume = button("Go on with this fight", () => pressing(message, () => resumeFight(message)));
    if (game.user.isGM && shown.prompt) card.append(element("div", "featroll-buttons", [resume]));
    return;
  }
  const fight = loadFight(shown.id);
  const once = ([name, work]) => [name, work && ((given) => pressing(message, () => work(given)))];
  const actions = buttonsOf(message, shown.id, fight?.scene.move ?? shown.move);
  const buttons = Object.fromEntries(Object.entries(actions).map(once));
  if (fight) card.replaceWith(renderForGM(fight, buttons));
  else if (shown.views.length) card.append(renderForPlayer(shown.views, buttons));
}
