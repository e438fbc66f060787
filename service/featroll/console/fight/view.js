// The Fight view, which shows a line-up or a fight in progress.

import { button, card, fill, h, warning } from "../dom.js";
import { boardScreen, isNarrow } from "./board.js";
import { askForDice } from "./dice.js";
import { Fight } from "./fight.js";
import { lineUpScreen } from "./lineup.js";

const fights = new Map();
let shown = null;

/** The dice of the first round, before there is a scene to show. */
function openingScreen(fight) {
  const node = h("div.opening");
  let drawn;
  const trouble = h("div");
  const refresh = () => {
    const moved = drawn !== fight.record.pending;
    drawn = fight.record.pending;
    if (moved) fill(node, card("The fight begins", askForDice(fight, () => {}), trouble));
    fill(trouble, fight.problem && warning(fight.problem));
    return moved;
  };
  return { node, refresh };
}

/** A kept fight, until the service has opened it. */
function waitingScreen(fight) {
  const node = h("div.opening");
  const refresh = () => {
    const { problem } = fight;
    const discard = problem?.field && button("Discard the fight", () => fight.close({ restore: false }));
    const ways = [button("Try again", () => fight.open()), discard];
    fill(node, card("Fight", problem ? [warning(problem), h("div.actions", null, ways)] : h("p.quiet", null, "Opening the fight…")));
  };
  return { node, refresh };
}

function screenFor({ scene, record }) {
  if (scene) return boardScreen;
  if (record.moves.length) return waitingScreen;
  return record.pending ? openingScreen : lineUpScreen;
}

/** Bring the next decision into sight, with as much as fits of what stands above it. */
function reveal(node) {
  const ended = !node.querySelector(".fight-prompt, .throw") && node.querySelector(".turn");
  if (ended) return ended.scrollIntoView({ block: "start" });
  const map = node.querySelector(".battlefield[open]:not([hidden])");
  const whole = !map && !node.querySelector(".decided") && node.querySelector(".fight-prompt");
  const next = whole || node.querySelector("[data-suggested], .throw");
  (map ?? node).scrollIntoView({ block: "start" });
  next?.scrollIntoView({ block: "nearest" });
  node.querySelector("[data-suggested]")?.scrollIntoView({ block: "nearest" }); // a prompt may be taller than the screen
}

export function fightView(game) {
  if (!fights.has(game.name)) fights.set(game.name, new Fight(game));
  const fight = fights.get(game.name);
  const node = h("div.fight");
  let kind;
  let screen;

  function refresh() {
    const focused = document.activeElement;
    const hadFocus = node.contains(focused);
    const earlier = kind;
    kind = screenFor(fight);
    if (kind !== earlier) fill(node, (screen = kind(fight)).node);
    const moved = screen.refresh() || kind !== earlier;
    if (!node.isConnected) return;
    if (hadFocus && !node.contains(document.activeElement)) {
      const same = [...node.querySelectorAll("[data-key]:enabled")].find(({ dataset }) => dataset.key === focused.dataset.key);
      const next = same ?? node.querySelector("[data-next], .fight-ending") ?? node.closest("main");
      next.focus({ preventScroll: true });
    }
    // Whoever is setting out the map wants it to stay in sight.
    const placing = kind === earlier && screen.isPlacing?.();
    if (moved && !placing && !document.querySelector("#chat:focus-within")) {
      if (kind === lineUpScreen || kind === waitingScreen) scrollTo(0, 0);
      else if (isNarrow()) reveal(node);
      else node.querySelector("[data-next]")?.scrollIntoView({ block: "nearest" });
    }
  }

  fight.onChange = refresh;
  fight.onBusy = () => (node.ariaBusy = fight.busy || null);
  shown = { node, fight };
  fight.onBusy();
  refresh();
  fight.open();
  return node;
}

// The fight's own writes fire the first of these, so wait until they are done.
for (const name of ["featroll:roster", "storage"]) {
  addEventListener(name, async () => {
    await null;
    if (!shown?.node.isConnected) return;
    shown.fight.onChange();
    shown.fight.open();
  });
}
