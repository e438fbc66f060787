// Each side's chance of winning, as a chart.

import { lookUp } from "../api.js";
import { button, fill, h, warning } from "../dom.js";
import { figure } from "../words.js";
import { sharesInWords, sideColor } from "./parts.js";

const FIGHTS = 400;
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
  ];
}

/** A refusal of a line-up, with a way to the sheet that is to blame. */
export function refusal(game, { message, field }, combatants = []) {
  const [kept] = combatants[field?.match(/^combatants\.(\d+)/)?.[1]]?.id.split(".") ?? [];
  return [
    warning({ message }),
    kept && h("a", { href: `#/${game.name}/characters/${kept}` }, "Open the sheet"),
  ];
}

/** `{node, show}`. `show(lineUp)` takes a function that resolves to the combatants, or a sentence to say instead. */
export function chances(game, sideNames) {
  const node = h("div.stack.forecast-chart", { "aria-live": "polite" });
  let turn = 0;
  let timer;

  async function ask(lineUp) {
    const mine = ++turn;
    let content, combatants;
    try {
      ({ combatants } = await lineUp());
      // The seed is fixed so that a line-up always has the same chart.
      const result = await lookUp(game.topics.scene.operations.simulate, { game: game.name, combatants, fights: FIGHTS, seed: "line-up" });
      content = chart(result, sideNames());
    } catch (error) {
      content = [refusal(game, error, combatants), !error.field && h("div.actions", null, button("Try again", () => show(lineUp)))];
    }
    if (mine === turn) fill(node, content).ariaBusy = null;
  }

  function show(lineUp) {
    turn++;
    clearTimeout(timer);
    const waiting = typeof lineUp === "function";
    fill(node, waiting ? h("p.quiet", null, "Playing it out…") : h("p.summary", null, lineUp)).ariaBusy = waiting || null;
    if (waiting) timer = setTimeout(() => node.isConnected && ask(lineUp), PAUSE_MS);
  }

  return { node, show };
}
