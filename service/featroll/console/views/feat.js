// Lining up a FEAT, rolling it, and seeing where it falls on the Universal Table.

import { call, lookUp } from "../api.js";
import { card, changed, fill, h } from "../dom.js";
import { abilities } from "../form/choices.js";
import { amendDraft, buildForm } from "../form/form.js";
import { onSubmit, whileTyping } from "../form/running.js";
import { drawOdds } from "../odds.js";
import { diceRolled, report } from "../report.js";
import { takenBy } from "../schema.js";
import { drawTable } from "../universal.js";
import { colorChip } from "../values.js";
import { adopt, QUICK_ROLL, spendDice, verdict } from "./outcome.js";

const OPENING = { rank: "Remarkable", intensity: "Excellent" };
const REMEMBERED_ROLLS = 8;
const earlier = new Map();

/** Go to the FEAT view, with some of its fields set. */
export function lineUp(game, values) {
  amendDraft(`${game.name}/feat`, (before) => ({ ...(before ?? OPENING), ...values }));
  location.hash = `#/${game.name}/feat`;
}

export function featView(game) {
  const { feat, featOdds, universalTable, resultsTable } = game.operations;
  const odds = h("div.odds", { role: "group", "aria-label": "Odds" });
  const table = h("div");
  const headline = h("div", { role: "status" });
  const detail = h("div.stack");
  const log = h("div");
  const form = buildForm(game, feat.input, {
    ...QUICK_ROLL,
    front: ["character", "ability", "rank", "intensity", "intensityName", "action", "columnShift", "karma"],
    omit: ["seed"],
    bare: ["rank"],
    own: ["ability", "talents", "distinctions"],
    either: [["intensity", "intensityName"]],
    draft: `${game.name}/feat`,
    initial: OPENING,
    beforeSubmit: odds,
    submit: "Roll",
  });
  form.child("rolls").input.inputMode = "numeric";
  form.child("intensityName")?.node.classList.add("wide");
  form.child("character").input.addEventListener("input", async () => {
    const [first] = await abilities(game, form.actor()).catch(() => []);
    if (!first || form.child("ability").read()) return;
    form.child("ability").write(first.value);
    changed(form.node);
  });
  let rolledFor = null; // the values of the roll on show, which stays until they change
  const setting = ({ rolls, character, ...values }) => JSON.stringify([values, form.actor()]);

  async function askOdds(values) {
    const cells = values.action && lookUp(resultsTable, { action: values.action });
    return Promise.all([call(featOdds, takenBy(featOdds, values)), lookUp(universalTable), cells]);
  }

  function showOdds(answer, values) {
    const [chances, whole, results] = answer ?? [];
    fill(odds, chances ? drawOdds(chances, results?.cells) : h("p.quiet", null, "No odds yet."));
    if (rolledFor === setting(values)) return;
    rolledFor = null;
    fill(
      headline,
      h("div.verdict.waiting", null, h("b.roll", null, "?"), h("span", null, "Roll, or type your own die.")),
    );
    fill(detail, chances && report(featOdds, takenBy(featOdds, values), chances, null));
    if (whole) fill(table, drawTable(whole.columns, chances));
    else
      lookUp(universalTable).then(
        ({ columns }) => rolledFor || fill(table, drawTable(columns)),
        () => {},
      );
  }

  whileTyping(form, askOdds, showOdds);
  onSubmit(form, async (values) => {
    const [result, { columns }] = await Promise.all([call(feat, values), lookUp(universalTable)]);
    rolledFor = setting(values);
    spendDice(form);
    const kept = adopt(game, values, result, () => changed(form.node));
    const spare = diceRolled({ rolls: [], unused: result.dice.unused });
    fill(headline, verdict(result));
    fill(detail, report(feat, values, result, [kept, spare]));
    fill(table, drawTable(columns, result, result));
    earlier.set(game, [result, ...(earlier.get(game) ?? [])].slice(0, REMEMBERED_ROLLS));
    drawLog();
    headline.scrollIntoView({ block: "nearest" });
  });

  function drawLog() {
    const entry = ({ color, summary }) => h("li", null, colorChip(color), h("span", null, summary));
    fill(log, earlier.has(game) && card("Recent rolls", h("ol.log", null, earlier.get(game).map(entry))));
  }

  drawLog();
  return h(
    "div.feat",
    null,
    card("Line up a FEAT", form.node),
    h("div.stack.outcome", null, card("Result", headline, detail), log),
    card("Universal Table", table),
  );
}
