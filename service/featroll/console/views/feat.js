// Lining up a FEAT, rolling it, and seeing where it falls on the Universal Table.

import { call, lookUp } from "../api.js";
import { card, changed, fill, h } from "../dom.js";
import { abilities } from "../form/choices.js";
import { amendDraft, buildForm } from "../form/form.js";
import { exampleButtons } from "../form/example.js";
import { whileTyping } from "../form/running.js";
import { drawOdds } from "../odds.js";
import { playOnSubmit } from "../play/playing.js";
import { setting } from "../play/spends.js";
import { diceRolled, report } from "../report.js";
import { has, itemOf, member, takenBy } from "../schema.js";
import { drawTable } from "../universal.js";
import { colorChip } from "../values.js";
import { label } from "../words.js";
import { QUICK_ROLL, verdict } from "./outcome.js";

const REMEMBERED_ROLLS = 8;
const earlier = new Map();

/** Go to the FEAT view, with some of its fields set. */
export function lineUp(game, values) {
  amendDraft(`${game.name}/feat`, ({ character, ability, rank } = {}) => ({ character, ability, rank, ...values }));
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
    beforeSubmit: odds,
    submit: "Roll",
  });
  form.child("rolls").input.inputMode = "numeric";
  form.child("intensityName")?.node.classList.add("wide");
  form.child("character").input.addEventListener("input", async () => {
    for (const key of ["talents", "distinctions", "invokedAgainst"]) form.child(key)?.write();
    const own = await abilities(game, form.actor()).catch(() => []);
    const ability = form.child("ability").read()?.toLowerCase();
    if (own.length && !own.some(({ value }) => value.toLowerCase() === ability)) {
      form.child("ability").write(setsAbility && form.read().action ? undefined : own[0].value);
    }
    changed(form.node);
  });
  // Where an action has an ability of its own, it is a FEAT in itself, and the last one's terms would change it.
  const setsAbility = resultsTable && has(itemOf(member(resultsTable.result, "cells")), "ability");
  form.child("action")?.input.addEventListener("input", async ({ target: { value: action } }) => {
    if (!setsAbility || !action) return;
    const ability = form.child("ability");
    form.child("intensity").write();
    // A power stays, since it is what the action is made with.
    if (ability.read() && !has(member(game.sheet, "abilities"), ability.read().toLowerCase())) return;
    ability.write();
    const { cells } = await lookUp(resultsTable, { action }).catch(() => ({})); // the odds report the fault
    if (!cells?.[0].ability || ability.read() || form.read().action !== action) return;
    ability.write(label(cells[0].ability));
    changed(form.node);
  });
  let columns;
  let rolledFor = null; // the values of the roll on show, which stays until they change

  async function askOdds(values) {
    const cells = values.action && lookUp(resultsTable, { action: values.action });
    return Promise.all([call(featOdds, takenBy(featOdds, values)), lookUp(universalTable), cells]);
  }

  function showOdds(answer, values) {
    const [chances, whole, results] = answer ?? [];
    fill(odds, chances ? drawOdds(chances, results?.cells) : h("p.quiet", null, "No odds yet."));
    if (setsAbility) form.child("ability").input.placeholder = label(results?.cells[0].ability ?? "");
    if (rolledFor === setting(values)) return;
    rolledFor = null;
    fill(
      headline,
      h("div.verdict.waiting", null, h("b.roll", null, "?"), h("span", null, "Roll, or type your own die.")),
    );
    fill(detail, chances && report(featOdds, takenBy(featOdds, values), chances, { body: null }));
    if (whole) fill(table, drawTable(whole.columns, chances));
    else
      lookUp(universalTable).then(
        ({ columns }) => rolledFor || fill(table, drawTable(columns)),
        () => {},
      );
  }

  whileTyping(form, askOdds, showOdds);
  playOnSubmit(form, feat, {
    before: async () => ({ columns } = await lookUp(universalTable)),
    show: ({ input, result, aftermath, again }) => {
      rolledFor = setting(input);
      const spare = diceRolled({ rolls: [], unused: result.dice.unused });
      fill(headline, verdict(result));
      fill(detail, report(feat, input, result, { body: spare, aftermath }));
      fill(table, drawTable(columns, result, result));
      earlier.set(game, [result, ...(earlier.get(game) ?? []).slice(again ? 1 : 0)].slice(0, REMEMBERED_ROLLS));
      drawLog();
      headline.scrollIntoView({ block: "nearest" });
    },
  });

  function drawLog() {
    const entry = ({ color, summary }) => h("li", null, colorChip(color), h("span", null, summary));
    fill(log, earlier.has(game) && card("Recent rolls", h("ol.log", null, earlier.get(game).map(entry))));
  }

  drawLog();
  return h(
    "div.feat",
    null,
    card("Line up a FEAT", exampleButtons(form, featOdds), form.node),
    h("div.stack.outcome", null, card("Result", headline, detail), log),
    card("Universal Table", table),
  );
}
