// Each side's chance of winning, as a chart, and how many it takes to make the fight fair.

import { lookUp } from "../api.js";
import { button, fill, h, option, warning } from "../dom.js";
import { findKept } from "../roster.js";
import { figure } from "../words.js";
import { isReady, muster, SEED } from "./muster.js";
import { chanceInWords, sharesInWords, sideColor } from "./parts.js";

// Few enough to answer in a second or two as the line-up changes.
const FIGHTS = 100;
const MORE_FIGHTS = 1000;
const PAUSE_MS = 350;

function chart(result, sides) {
  const shares = sharesInWords([...result.sides.map(({ wins }) => wins), result.draws].map((count) => count / result.fights));
  const row = (name, color, { chance, low, high }, share) =>
    h(
      "li",
      { ...color, "--chance": chance, "--low": low, "--high": high },
      h("span", null, name),
      " ",
      h("b", null, share),
      h("span.track", { "aria-hidden": "true" }, low !== undefined && h("span.range")),
    );
  const rounds = Math.round(result.meanRounds);
  const length = `${rounds} ${result.roundWord}${rounds === 1 ? "" : "s"}`;
  return [
    h(
      "ul.chances",
      { "aria-label": "Chance of winning" },
      result.sides.map((odds, at) => row(odds.side, sideColor(sides, odds.side), odds, shares[at])),
      result.draws > 0 && row("No winner", {}, { chance: result.draws / result.fights }, shares.at(-1)),
    ),
    h(
      "p.hint",
      null,
      `From ${figure(result.fights)} fights of about ${length}, with everyone taking the suggested move. `,
      "The brackets are 95% intervals.",
    ),
    h("ul.assumptions.hint", { "aria-label": "Assumptions" }, result.assumptions.map((sentence) => h("li", null, sentence))),
  ];
}

/** A refusal of a line-up, with a way to the sheet that is to blame. */
export function refusal(game, { message, field }, combatants = []) {
  const kept = findKept(game, combatants[field?.match(/^combatants\.(\d+)/)?.[1]]?.id)?.id;
  return [
    warning({ message }),
    kept && h("a", { href: `#/${game.name}/characters/${kept}` }, "Open the sheet"),
  ];
}

/** Asks how many copies of one character give their side an even chance. */
function fairness(fight, { input, names }) {
  const { game } = fight;
  const fighters = input.combatants.filter(({ role }) => !role);
  const who = h("select", { "aria-label": "Whose number to find" }, fighters.map(({ id }) => option(id, names[id])));
  const answer = h("div.stack", { role: "status" });
  who.value = (fighters.findLast(({ count }) => count) ?? fighters.at(-1)).id;

  async function ask() {
    const vary = who.value;
    fill(answer, h("p.quiet", null, "Playing it out…"));
    try {
      const { count, tried } = await lookUp(game.topics.scene.operations.balance, { ...input, vary, fights: FIGHTS, seed: SEED });
      const member = () => fight.record.sides.flatMap(({ members }) => members).find(({ id }) => id === vary);
      const trials = tried.map((each) => `${chanceInWords(each.chance)} with ${each.count}`).join(", ");
      fill(
        answer,
        h("p", null, h("b", null, `${names[vary]} × ${count} comes closest.`), ` Their side wins ${trials}.`),
        count !== member().count && h("div.actions", null, button(`Make it ${count}`, () => fight.amend(() => (member().count = count)))),
      );
    } catch (error) {
      fill(answer, refusal(game, error, input.combatants));
    }
  }

  return [h("div.fairness", null, who, button("How many make it fair?", ask)), answer];
}

/** `{node, refresh}` */
export function chances(fight) {
  const { game } = fight;
  const node = h("div.stack.forecast-chart", { "aria-live": "polite" });
  let charted;
  let timer;

  async function ask(lineUp, mine, fights = FIGHTS) {
    let content;
    try {
      const result = await lookUp(game.topics.scene.operations.simulate, { ...lineUp.input, fights, seed: SEED });
      const closer = button(`Play ${figure(MORE_FIGHTS)} fights`, () => {
        closer.replaceWith(h("p.quiet", null, "Playing it out…"));
        ask(lineUp, mine, MORE_FIGHTS);
      });
      const more = fights < MORE_FIGHTS && h("div.actions", null, closer);
      content = [chart(result, fight.record.sides.map(({ name }) => name)), more, fairness(fight, lineUp)];
    } catch (error) {
      const again = button("Try again", () => refresh((charted = null)));
      content = [refusal(game, error, lineUp.input.combatants), !error.field && h("div.actions", null, again)];
    }
    if (mine === charted) fill(node, content).ariaBusy = null;
  }

  function refresh() {
    const lineUp = isReady(fight) && muster(fight);
    // Everyone plays themselves in an estimate, so who does in the fight is no reason for a new one.
    for (const each of lineUp.input?.combatants ?? []) delete each.auto;
    const now = JSON.stringify([lineUp.input, fight.record.sides.length]);
    if (now === charted) return;
    charted = now;
    clearTimeout(timer);
    fill(node, lineUp ? h("p.quiet", null, "Playing it out…") : h("p.summary", null, "Put someone on each of two sides.")).ariaBusy = Boolean(lineUp) || null;
    if (lineUp) timer = setTimeout(() => node.isConnected && ask(lineUp, now), PAUSE_MS);
  }

  return { node, refresh };
}
