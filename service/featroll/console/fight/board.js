// A fight in progress: the order, the combatants, the decision and the log.

import { button, card, fill, h, option, warning } from "../dom.js";
import { caveats, stepInWords } from "../report.js";
import { drawDifferences } from "../sheet/differences.js";
import { label } from "../words.js";
import { adjuster, askForFeat } from "./adjust.js";
import { askForDice } from "./dice.js";
import { ending } from "./ending.js";
import { battlefield } from "./field.js";
import { editCombatant, editFight } from "./judge.js";
import { apart, overwrite } from "./links.js";
import { aimedAt, drawCombatants, drawEnding, drawEvents, drawGlance, drawLog, drawOrder, drawPrompt } from "./parts.js";

const MOST_NEWS = 6;
const CROWD = 6;

/** Whether the board is one column, as on a phone. */
export const isNarrow = () => matchMedia("(max-width: 860px)").matches;

/** `{node, refresh, isPlacing}` */
export function boardScreen(fight) {
  const { game } = fight;
  const standing = h("section.card.standing", { "aria-label": "Combatants" });
  const toolbar = h("div.heading.toolbar");
  const news = h("div.news");
  const notices = h("div.stack");
  const decision = h("div.stack");
  const trouble = h("div.stack");
  const log = card("Log");
  // The first move's steps say what a sheet has that the fight will not use.
  const working = h("details", { open: fight.record.moves.length === 1 }, h("summary", null, "How it was worked out"), h("ol.steps"));
  const sources = h("details", null, h("summary", null, "Caveats"), h("div.stack"));
  const spoken = h("p.unseen", { role: "status" });
  const field = battlefield(fight, run, act);
  let adjust;
  let after;
  let drawn = [];

  async function run(work) {
    if ((await work) || !fight.problem) return;
    if (adjust?.blame(fight.problem)) fill(trouble);
    else complain(fight.problem);
    fight.problem = null;
  }

  function complain(error) {
    fill(trouble, warning(error)).scrollIntoView({ block: "nearest" });
  }

  function act(option, terms) {
    return fight.play({ operation: "act", label: option.label, input: { option: option.id, ...terms } });
  }

  function choose(option) {
    if (option.action === "feat") askForFeat(fight, option, (terms) => act(option, terms));
    else run(act(option, adjust?.read()));
  }

  /** Picks which of a gang the options are aimed at, since the service offers each move on one of them. */
  function gangPicker(target) {
    const { prompt, combatants } = fight.scene;
    const ids = prompt.options.flatMap(({ target, alike }) => (alike.length ? [target, ...alike.map((each) => each.target)] : []));
    const redraw = () => fill(decision, drawDecision(box.value)).querySelector("select[data-key=gang]").focus();
    const names = combatants.filter(({ id }) => ids.includes(id)).map(({ id, name }) => option(id, name));
    const box = h("select", { "data-key": "gang", onchange: redraw }, option("", "As offered"), names);
    box.value = target ?? "";
    return ids.length > 0 && h("label.gang", null, h("span.label", null, "Which of the gang"), box);
  }

  function drawStanding() {
    const { scene, before, undoable, redoable, record } = fight;
    const disabled = Boolean(record.pending);
    const editor = (combatant) =>
      button("✎", () => editCombatant(fight, combatant), { class: "edit", disabled, title: "Edit", "aria-label": `Edit ${combatant.name}` });
    const undo = button("Undo", () => run(fight.undo()), { disabled: !undoable, title: undoable?.label, "data-key": "undo", "data-once": true });
    const redo = button("Redo", () => run(fight.redo()), { disabled: !redoable, title: redoable?.label, "data-key": "redo", "data-once": true });
    const round = h("h2", null, `${label(scene.roundWord)} ${scene.round}`);
    const order = scene.prompt && drawOrder(scene);
    const { scrollTop = 0 } = standing.querySelector(".fight-sides") ?? {};
    const combatants = drawCombatants(scene, { before, actions: editor });
    fill(toolbar, round, undo, redo, button("Judge", () => editFight(fight), { disabled }), drawGlance(scene));
    fill(standing, order, combatants).classList.toggle("crowd", scene.combatants.length > CROWD);
    combatants.scrollTop = scrollTop;
    const now = order?.querySelector("[aria-current]");
    if (now) order.scrollLeft = (now.previousSibling ?? now).offsetLeft;
  }

  function drawDecision(target) {
    const { record } = fight;
    const scene = aimedAt(fight.scene, target);
    adjust = after = null;
    if (record.pending) return askForDice(fight, run);
    const prompt = drawPrompt(scene, choose, { room: isNarrow() ? 6 : 16 });
    if (!scene.prompt) return [prompt, (after = ending(fight)).nodes];
    prompt.querySelector("[data-suggested]").dataset.next = "";
    adjust = adjuster({ game, scene, record }, prompt);
    prompt.firstChild.after(...[adjust?.node, gangPicker(target)].filter(Boolean));
    const point = ({ target }) => field.show(scene.prompt.options.find(({ id }) => id === target.closest("[data-option]")?.dataset.option));
    for (const name of ["pointerover", "focusin"]) prompt.addEventListener(name, point);
    return [scene.over && decided(), prompt];
  }

  /** The winner, while the fight goes on only for those who can still be helped. */
  function decided() {
    const finish = () => run(fight.play({ operation: "edit", label: "Finish the fight", input: { end: true } }));
    return h(
      "div.stack.decided",
      null,
      drawEnding(fight.scene),
      h("div.actions", null, button("Finish the fight", finish, { "data-once": true }), h("span.quiet", null, "Or play on, to help whoever is dying.")),
    );
  }

  /** What to do about a kept sheet that was changed outside the fight. */
  function drawConflict(conflict) {
    const { link, name, now, kept } = conflict;
    const adopt = () => {
      const input = { changes: [{ combatant: link.combatant, character: { document: kept.document } }] };
      const adopts = { combatant: link.combatant, document: kept.document };
      run(fight.play({ operation: "edit", label: `Use ${name}'s kept sheet`, input, adopts }));
    };
    const keep = () => fight.amend(() => (fight.receipt = overwrite(game, conflict)));
    const unlink = () => fight.amend((record) => record.links.splice(record.links.indexOf(link), 1));
    const both = kept && now !== link.saved && " The fight has changed it too, so one of the two changes will be lost.";
    return h(
      "div.caveat.stack",
      { role: "group", "aria-label": `${name}'s kept sheet` },
      h("p", null, h("b", null, `${name}'s kept sheet was ${kept ? "changed" : "deleted"} outside this fight.`), both),
      kept && drawDifferences(["Kept sheet", kept.document], ["In the fight", now]),
      h(
        "div.actions",
        null,
        kept && !fight.record.pending && button("Use the kept sheet", adopt),
        button(kept ? "Use the fight's" : "Keep it again", keep),
        button("Stop saving it", unlink),
      ),
    );
  }

  function drawNews(events) {
    const { prompt } = fight.scene;
    const latest = events.filter(({ action, summary, detail }) => action !== "roll" && !prompt?.question.includes(detail ?? summary));
    const earlier = latest.length - MOST_NEWS;
    const more = earlier > 0 && h("p.hint", null, `${earlier} more in the log, and then:`);
    fill(news, more, latest.length > 0 && drawEvents(latest.slice(-MOST_NEWS), { detailed: true }));
    const told = events === fight.record.moves.at(-1).events ? latest.slice(-MOST_NEWS) : [];
    fill(spoken, [...told.map(({ summary, detail }) => detail ?? summary), prompt?.question].join(" "));
  }

  function drawHistory() {
    const { moves } = fight.record;
    // A move that only led to a question leaves the last news standing.
    const { events, steps } = moves.findLast((move, at) => move.events.length || at === 0);
    drawNews(events);
    const lines = drawLog(moves.flatMap((move) => move.events), fight.scene.roundWord, { detailed: true });
    const doubts = [...new Set(moves.flatMap((move) => move.caveats))];
    fill(working.lastChild, steps.map((step) => h("li", null, stepInWords(game.operations.attack, step))));
    fill(sources.lastChild, caveats(game, doubts));
    sources.hidden = !doubts.length;
    working.hidden = !steps.length;
    fill(log, log.firstChild, Object.assign(lines, { tabIndex: 0 }), working, sources);
  }

  function refresh() {
    const { scene, record, receipt, unsaved } = fight;
    const [wasScene, wasPending] = drawn;
    drawn = [scene, record.pending];
    const moved = scene !== wasScene || record.pending !== wasPending;
    if (moved) {
      drawStanding();
      field.draw();
      fill(decision, drawDecision());
      fill(trouble);
      news.hidden = Boolean(record.pending);
    }
    if (scene !== wasScene) drawHistory();
    const again = unsaved && [warning(unsaved), h("div.actions", null, button("Save again", () => fight.amend(() => {})))];
    fill(notices, again, apart(game, record.links, scene).map(drawConflict), receipt?.firstChild && receipt);
    after?.refresh();
    return moved;
  }

  const turn = h("section.card.turn", { "aria-label": "Decision" }, news, notices, decision, trouble);
  log.classList.add("history");
  return { node: h("div.board", null, toolbar, standing, field.node, turn, log, spoken), refresh, isPlacing: field.isPlacing };
}
