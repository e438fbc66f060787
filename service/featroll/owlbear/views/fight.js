// The fight among the tokens. Players decide for their own characters, and the Judge for anyone.

import { button, fill, h, option, warning } from "../../console/dom.js";
import { aimedAt, drawCombatants, drawEvents, drawLog, drawOrder, drawPrompt } from "../../console/fight/parts.js";
import { label } from "../../console/words.js";
import { currentScene, inScene } from "../fight.js";
import { logEntries, onLog } from "../log.js";
import { askKeeper } from "../requests.js";
import { findToken, hasCharacter, mayPlay, room, selectedTokens, watch } from "../room.js";
import { afterward } from "./afterward.js";
import { check, field, modifier, oneAtATime } from "./controls.js";
import { discarding, joining, judgesTools } from "./judge.js";
import { lineup } from "./lineup.js";

const LATEST = 3;

const ownTokens = () => room.tokens.filter((token) => token.character?.forPlayers && mayPlay(token)).map(({ id }) => id);
const useMap = h("input", { type: "checkbox", checked: true });

export function fightView() {
  const { run, trouble } = oneAtATime();
  const stage = h("div.stack");
  const newcomers = h("div.stack");
  const latest = h("div", { role: "log", "aria-label": "Latest" });
  const story = h("div");
  const after = afterward(run);
  let shown = { fight: null, scene: null };
  let draws = 0;

  // The next prompt may be drawn before the keeper has answered, and cannot be pressed until it has.
  const asker = (fight, scene) => (job, input) =>
    run(() => {
      stage.ariaBusy = true;
      return askKeeper(job, { ...input, id: fight.id, move: scene.move }).finally(() => (stage.ariaBusy = false));
    });

  async function draw() {
    const [{ fight }, mine] = [room, ++draws];
    try {
      if (fight?.fault) throw new Error(fight.fault);
      const scene = await currentScene();
      if (mine !== draws) return;
      const before = shown.fight?.id === fight?.id ? shown.scene?.combatants : [];
      const hadFocus = stage.contains(document.activeElement);
      const ask = asker(fight, scene);
      const close = async () => (await ask("close")) && after.offer(scene.followUps);
      shown = { fight, scene };
      stage.dataset.move = scene?.move;
      const unopened = fight && h("p.quiet", null, "This fight will go on once the Judge has entered a phrase.");
      fill(stage, scene ? drawScene(fight, scene, { before, latest, ask, close, run }) : unopened);
      if (hadFocus) stage.querySelector(".fight-question, .fight-ending")?.focus();
    } catch (error) {
      if (mine !== draws) return;
      shown = { fight, scene: null };
      fill(stage, warning(error), h("div.actions", null, button("Try again", draw), room.isJudge && discarding(fight, run)));
    }
    drawNewcomers();
    drawStory();
  }

  function drawNewcomers() {
    const { fight, scene } = shown;
    if (!room.isJudge) return fill(newcomers, !fight && h("p.quiet", null, "The Judge has not started a fight."));
    if (!fight) return fill(newcomers, after.draw(), starting(run));
    const outside = selectedTokens().filter((token) => hasCharacter(token) && !inScene(scene, token.id));
    fill(newcomers, scene && !fight.locked && outside.length > 0 && joining(outside, asker(fight, scene)));
  }

  function drawStory() {
    const events = logEntries().flatMap((entry) => (entry.events && entry.fight === shown.fight?.id ? entry.events : []));
    const isCaveat = ({ action }) => action === "caveat";
    const caveats = [...new Set(events.filter(isCaveat).map(({ summary }) => summary))];
    const notes = caveats.length > 0 && h("p.caveat", null, `This fight rests on reconstructed or unconfirmed values: ${caveats.join(", ")}.`);
    const told = events.filter((event) => !isCaveat(event));
    fill(latest, drawEvents(told.slice(-LATEST)));
    fill(story, told.length > LATEST && drawLog(told.slice(0, -LATEST), shown.scene?.roundWord), notes);
  }

  watch(() => [room.fight, room.isJudge, ownTokens()], draw);
  watch(() => selectedTokens().map(({ id, name, visible, character }) => [id, name, visible, character]), drawNewcomers);
  onLog(drawStory);
  return h("div.stack", null, trouble, stage, newcomers, story);
}

function starting(run) {
  const { node, combatants } = lineup(selectedTokens());
  const begin = () => askKeeper("start", { combatants: combatants(), mapped: useMap.checked });
  const start = button("Start the fight", () => run(begin), { class: "primary" });
  const enough = combatants().length > 1;
  const advice = enough
    ? "Give each a side. Those on Auto play themselves."
    : "Select two or more tokens that have characters.";
  return [h("p.quiet", null, advice), node, enough && [check("Take distances from the map", useMap), start]];
}

function drawScene(fight, scene, { before, latest, ask, close, run }) {
  const { prompt } = scene;
  const mine = (id) => mayPlay(findToken(id));
  const waiting = prompt && !(prompt.options.length > 0 && mine(prompt.decidedBy));
  const shift = modifier();
  const takesShift = !waiting && prompt?.options.some((each) => each.takesShift) === true;
  const choose = ({ id }) => ask("act", { option: id, shift: shift.value });
  const awaited = `Waiting for ${inScene(scene, prompt?.combatant)?.name ?? "the Judge"}.`;
  const ordered = scene.combatants.filter(({ id, orders, auto }) => prompt && orders && !auto && mine(id));
  return [
    h("div.round", null, h("h2", null, `${label(scene.roundWord)} ${scene.round}`), takesShift && [h("span.label", null, "Modifier"), shift.node]),
    prompt && drawOrder(scene),
    drawCombatants(scene, { before, hidden: ({ id }) => !mine(id), actions: drawHealth }),
    latest,
    waiting ? h("p.fight-question", { tabindex: -1 }, awaited) : drawChoices(scene, choose),
    ordered.length > 0 && h("details", null, h("summary", null, "Standing orders"), ordered.map((each) => drawOrders(each, ask))),
    room.isJudge && (fight.locked ? h("div.actions", null, discarding(fight, run)) : judgesTools(fight, scene, { ask, close, run })),
  ];
}

/** A move on one of a gang is offered under each of them. */
function drawChoices(scene, choose) {
  const offering = (options) => ({ ...scene, prompt: scene.prompt && { ...scene.prompt, options } });
  const onEach = (move) => [move, ...move.alike.map(({ target }) => aimedAt(offering([move]), target).prompt.options[0])];
  const drawn = drawPrompt(offering(scene.prompt?.options.flatMap(onEach)), choose);
  // A view's options come in a plain order, so its first is no suggestion.
  if (!scene.document) drawn.querySelector("[data-suggested]")?.removeAttribute("data-suggested");
  return drawn;
}

/** How someone looks, to those who may not see their points. */
function drawHealth({ health, meters, standing }) {
  return standing && meters.length === 0 && h("small.quiet", null, label(health));
}

function drawOrders({ id, name, orders }, ask) {
  const choice = (kind, title, choices) => {
    const onchange = async () => (await ask("order", { combatant: id, orders: { [kind]: box.value } })) || (box.value = orders[kind]);
    const box = h("select", { onchange }, Object.entries(choices).map(([value, text]) => option(value, text)));
    box.value = orders[kind];
    return field(`${name} ${title}`, box);
  };
  return h(
    "div.order",
    null,
    choice("react", "reacts", { ASK: "When asked", BEST: "As suggested", NEVER: "Never" }),
    choice("spend", "spends points", { ASK: "When asked", NEVER: "Never" }),
  );
}
