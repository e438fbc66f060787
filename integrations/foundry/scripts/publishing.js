// A fight's one card. Every player's browser gets all of it, so it is made only from views and from events' summaries.

import { renderStory } from "./fight-card.js";
import { cardOf } from "./fights.js";
import { keptOn, post } from "./messages.js";
import { call } from "./service.js";
import { MODULE } from "./settings.js";
import { actorOf } from "./table.js";

const isPlayers = (id) => Boolean(actorOf(id)?.hasPlayerOwner);

export async function publish(fight) {
  const { id, scene, audience } = fight;
  const isPrivate = audience.whisper?.length > 0 || ["gm", "blind", "self"].includes(audience.mode);
  const sides = new Set(scene.combatants.filter((each) => isPlayers(each.id)).map(({ side }) => side));
  const views = isPrivate ? [] : await Promise.all([...sides, undefined].map((side) => viewOf(scene, side)));
  const content = isPrivate ? '<div class="featroll-card">A private fight.</div>' : renderStory(fight).outerHTML;
  const kept = { fight: { id, move: scene.move, views } };

  const card = cardOf(id);
  const isLive = card && keptOn(card).fight.views;
  if (isLive && card === game.messages.contents.at(-1)) return void (await card.update({ content, flags: { [MODULE]: kept } }));
  // Chat has moved on, so the card follows it down.
  await post({ ...audience, speaker: { alias: "Fight" }, content, rolls: [] }, kept);
  if (isLive) await card.delete();
}

/** What the card draws of a side's view. The GM may run some of that side, and their points and options are left out. */
async function viewOf({ document }, side) {
  const { prompt, combatants } = (await call("scene.view", { scene: { document }, side })).view;
  const shown = ({ id, name, side, standing, health, cover, hidden, states, meters, orders }) => ({
    ...{ id, name, side, standing, health, cover, hidden, states },
    ...(isPlayers(id) && { meters, orders }),
  });
  const isOpen = prompt?.options.length > 0 && isPlayers(prompt.decidedBy);
  const seen = combatants.filter(({ id, hidden }) => !hidden || isPlayers(id));
  const awaited = prompt && { combatant: seen.find(({ id }) => id === prompt.combatant)?.id };
  return { prompt: isOpen ? prompt : awaited, combatants: seen.map(shown) };
}
