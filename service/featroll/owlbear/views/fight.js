// The fight among the tokens. Players decide for their own characters, and the Judge for anyone.

import { button, fill, h, warning } from "../../console/dom.js";
import { drawCombatants, drawEvents, drawLog, drawOrder, drawPrompt } from "../../console/fight/parts.js";
import { label } from "../../console/words.js";
import { act, closeFight, currentScene, inScene, startFight } from "../fight.js";
import { logEntries, onLog } from "../log.js";
import { findToken, hasCharacter, mayPlay, room, selectedTokens, watch } from "../room.js";
import { modifier, oneAtATime, twice } from "./controls.js";
import { joining, judgesTools, seen } from "./judge.js";
import { lineup } from "./lineup.js";

const LATEST = 3;

const playersTokens = () => room.tokens.filter(({ character }) => character?.forPlayers).map(({ id }) => id);

export function fightView() {
  const { run, trouble } = oneAtATime();
  const stage = h("div.stack");
  const newcomers = h("div.stack");
  const latest = h("div", { role: "log", "aria-label": "Latest" });
  const story = h("div");
  let shown = { fight: null, scene: null };

  async function draw() {
    const { fight } = room;
    try {
      if (fight?.fault) throw new Error(fight.fault);
      const scene = await currentScene();
      if (fight?.document !== room.fight?.document) return;
      const before = shown.fight?.id === fight?.id ? shown.scene?.combatants : [];
      const hadFocus = stage.contains(document.activeElement);
      shown = { fight, scene };
      if (scene) seen(fight);
      fill(stage, scene && drawScene(fight, scene, { before, latest, run }));
      if (hadFocus) stage.querySelector(".fight-question, .fight-ending")?.focus();
    } catch (error) {
      if (fight?.document !== room.fight?.document) return;
      shown = { fight, scene: null };
      const discard = twice("Discard the fight", "Nothing of it will be kept.", () => run(() => closeFight(fight, [])));
      fill(stage, warning(error), h("div.actions", null, button("Try again", draw), room.isJudge && discard));
    }
    drawNewcomers();
    drawStory();
  }

  function drawNewcomers() {
    const { fight, scene } = shown;
    if (!fight) return fill(newcomers, room.isJudge ? starting(run) : h("p.quiet", null, "The Judge has not started a fight."));
    const outside = selectedTokens().filter((token) => hasCharacter(token) && !inScene(scene, token.id));
    fill(newcomers, room.isJudge && scene && outside.length > 0 && joining(fight, scene, outside, run));
  }

  function drawStory() {
    const events = logEntries().flatMap((entry) => (entry.events && entry.fight === shown.fight?.id ? entry.events : []));
    const isCaveat = ({ action }) => action === "caveat";
    const caveats = [...new Set(events.filter(isCaveat).map(({ summary }) => summary))];
    const notes = caveats.length > 0 && h("p.caveat", null, `This fight rests on reconstructed or unconfirmed values: ${caveats.join(", ")}.`);
    const told = events.filter((event) => !isCaveat(event));
    fill(latest, drawEvents(told.slice(-LATEST)));
    fill(story, told.length > LATEST && drawLog(told.slice(0, -LATEST)), notes);
  }

  watch(() => [room.fight, room.isJudge, playersTokens()], draw);
  watch(selectedTokens, drawNewcomers);
  onLog(drawStory);
  return h("div.stack", null, trouble, stage, newcomers, story);
}

function starting(run) {
  const { node, combatants } = lineup(selectedTokens());
  const start = button("Start the fight", () => run(() => startFight(combatants())), { class: "primary" });
  const enough = combatants().length > 1;
  const advice = enough
    ? "Give each a side. Those on Auto play themselves."
    : "Select two or more tokens that have characters.";
  return [h("p.quiet", null, advice), node, enough && start];
}

function drawScene(fight, scene, { before, latest, run }) {
  const mine = ({ id }) => mayPlay(findToken(id));
  const decider = scene.prompt && inScene(scene, scene.prompt.combatant);
  const waiting = decider && !mine(decider);
  const shift = modifier();
  const takesShift = !waiting && scene.prompt?.options.some((option) => option.takesShift) === true;
  const choose = ({ id }) => run(() => act(fight, { option: id, shift: shift.value }));
  return [
    h("div.round", null, h("h2", null, `${label(scene.roundWord)} ${scene.round}`), takesShift && [h("span.label", null, "Modifier"), shift.node]),
    scene.prompt && drawOrder(scene),
    drawCombatants(scene, { before, hidden: (combatant) => !mine(combatant) }),
    latest,
    waiting ? h("p.fight-question", { tabindex: -1 }, `Waiting for ${decider.name}.`) : drawPrompt(scene, choose),
    room.isJudge && judgesTools(fight, scene, run),
  ];
}
