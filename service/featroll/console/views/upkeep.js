// What happens to a kept character between fights: healing, time, awards and advancement.

import { call } from "../api.js";
import { button, card, fill, h } from "../dom.js";
import { buildForm } from "../form/form.js";
import { whileTyping } from "../form/running.js";
import { refusalInWords } from "../plain.js";
import { playOnSubmit } from "../play/playing.js";
import { report } from "../report.js";
import { keptInput } from "../roster.js";
import { has, members, takenBy } from "../schema.js";
import { isBlank } from "../values.js";

// A game gets those that it has. `more` limits the folded fields, and `quote` is the query that gives the cost.
const CHORES = [
  { name: "passTime", title: "Pass time and heal", front: ["days", "underCare"] },
  {
    name: "heal",
    title: "Heal",
    front: ["what", "minutes", "hours", "days", "amount", "underCare"],
    more: ["rounds", "pages", "weeks", "columnShift", "negativeSuccess"],
  },
  { name: "recover", title: "Recover", front: ["recoveries", "fromStunned"], more: [] },
  { name: "awardKarma", title: "Award Karma", front: ["deeds", "foesDefeated", "points"], more: ["killed"] },
  { name: "advance", title: "Advance", front: ["trait", "to"], quote: "advanceCost" },
  { name: "fundAdvancement", title: "Save up", front: ["purpose", "karma"] },
];
const TITLES = { trait: "Raise", to: "To the number", what: "What heals", amount: "Points healed" };

function choreForm(game, id, { name, title, front, more, quote }, show) {
  const operation = game.operations[name];
  const isOffered = (key) => !["character", "seed"].includes(key) && (!more || [...front, ...more, "rolls"].includes(key));
  const omit = members(operation.input).flatMap(([key]) => (isOffered(key) ? [] : key));
  const price = quote && h("p.forecast", { role: "status" });
  const form = buildForm(game, operation.input, { front, omit, titles: TITLES, keptId: id, beforeSubmit: price, submit: title });
  const fixed = () => ({ character: keptInput(game, id) });
  if (quote) {
    const query = game.operations[quote];
    const ask = async (values) =>
      isBlank(values)
        ? { summary: "Pick what to raise, or something new under More options." }
        : call(query, takenBy(query, { ...fixed(), ...values })).catch((error) => ({ summary: refusalInWords(error, (key) => TITLES[key]) }));
    whileTyping(form, ask, (terms) => fill(price, terms?.summary));
  }
  playOnSubmit(form, operation, {
    fixed,
    show: ({ input, result, aftermath }) => {
      if (quote) form.write({});
      show(report(operation, input, result, { aftermath, folded: true, body: null }));
    },
  });
  return form.node;
}

export function upkeepCard(game, id) {
  const chores = CHORES.filter(({ name }) => game.operations[name] && has(game.operations[name].input, "character"));
  const place = h("div");
  const outcome = h("div.stack", { tabindex: -1 });
  const opener = (chore) => {
    const toggle = button(chore.title, () => {
      const opening = toggle.ariaExpanded !== "true";
      for (const each of openers) each.ariaExpanded = opening && each === toggle;
      fill(place, opening && choreForm(game, id, chore, (nodes) => fill(outcome, nodes).focus()));
    }, { "aria-expanded": "false" });
    return toggle;
  };
  // Where a call heals one thing at a time, its button must not seem to heal them all.
  const titled = (chore) => (has(game.operations[chore.name].input, "what") ? { ...chore, title: "Heal one thing" } : chore);
  const openers = chores.map(titled).map(opener);
  return card("Between fights", h("div.actions.openers", null, openers), place, outcome);
}
