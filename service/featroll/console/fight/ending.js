// What follows a fight: the sheets that were saved, and the Karma, Recovery and healing that are due.

import { button, fill, h } from "../dom.js";
import { drawSteps } from "../play/next.js";
import { playOnSubmit } from "../play/playing.js";
import { linked } from "./links.js";

/** The scene's follow-ups for one kept sheet. The last move notes those that were taken, so that none is had twice. */
function followUpsOf(fight, { link, name }) {
  const move = fight.record.moves.at(-1);
  const steps = fight.scene.followUps.flatMap(({ combatant, operation, input, reason }, at) => {
    if (combatant !== link.combatant || move.taken?.includes(at)) return [];
    const mark = (taken) => fight.amend(() => (move.taken = [...(move.taken ?? []).filter((each) => each !== at), ...(taken ? [at] : [])]));
    return { operation, reason, input: { ...input, character: undefined }, onTaken: mark };
  });
  return drawSteps(fight.game, link.kept, name, steps, playOnSubmit);
}

/** `{nodes, refresh}` */
export function ending(fight) {
  const { game, record } = fight;
  const savedSheets = () => linked(game, record.links, fight.scene).filter(({ link, now, kept }) => kept && link.saved === now);
  const saved = h("div");
  const next = h("div.stack");
  const leave = (restore) => () => fight.close({ restore });
  let offered;

  function refresh() {
    const all = savedSheets();
    const sheet = ({ link, name }, at) => [at > 0 && ", ", h("a", { href: `#/${game.name}/characters/${link.kept}` }, name)];
    fill(saved, all.length ? h("p", null, "Saved to the kept sheets: ", all.map(sheet), ".") : h("p.quiet", null, "Nothing was saved. Karma and healing go to those who fight on a kept sheet."));
    const who = all.map(({ link }) => link.combatant).join();
    if (who !== offered) fill(next, all.map((each) => followUpsOf(fight, each)));
    offered = who;
  }

  const actions = h(
    "div.actions",
    null,
    button("New fight", leave(false), { class: "primary", "data-once": true }),
    record.links.length > 0 && button("Put the sheets back", leave(true), { "data-once": true }),
  );
  return { nodes: [saved, next, actions], refresh };
}
