// A kept character's purchases and debts.

import { call } from "../api.js";
import { card, fill, h } from "../dom.js";
import { buildForm } from "../form/form.js";
import { whileTyping } from "../form/running.js";
import { playOnSubmit } from "../play/playing.js";
import { caveats, report } from "../report.js";
import { keptInput } from "../roster.js";
import { takenBy } from "../schema.js";
import { counted } from "../words.js";
import { QUICK_ROLL, verdict } from "./outcome.js";

const ON_THE_SHEET = ["character", "resources", "debt", "debtId", "paid", "lastResourceFeat", "seed"];

function due(day, today) {
  if (today == null || today < day) return h("p", null, `The next payment is due on day ${day}.`, today != null && ` Today is day ${today}.`);
  return h("p.caveat", null, today === day ? `A payment is due today, day ${day}.` : `A payment was due on day ${day}, and is ${counted(today - day, "day")} late.`);
}

/** Returns `{node, showDebts(sheet)}`. */
export function moneyCards(game, id) {
  const { purchase, debtPlan, payDebt } = game.operations;
  const receipt = h("div", { tabindex: -1 });
  const owed = h("div.stack");

  const actor = () => ({ character: keptInput(game, id) });

  function rollingForm(operation, fixed, options) {
    const form = buildForm(game, operation.input, { ...QUICK_ROLL, omit: ON_THE_SHEET, keptId: id, ...options });
    playOnSubmit(form, operation, {
      fixed: () => ({ ...actor(), ...fixed }),
      show: ({ input, result, aftermath }) => {
        const shown = report(operation, input, result, { body: null, aftermath });
        fill(receipt, card("Result", result.feat && verdict(result.feat), shown)).focus();
      },
    });
    return form;
  }

  function debtCard({ id: debtId, label, amount, payments, paid, dueDay }, today) {
    const standing = h("p.summary", null, `${amount} borrowed`);
    const plan = h("div.stack");
    const form = rollingForm(payDebt, { debtId }, { front: ["payments"], beforeSubmit: plan, submit: "Pay" });
    if (payments) form.write({ payments });
    const ask = (values) => call(debtPlan, { ...actor(), debtId, ...takenBy(debtPlan, values) });
    const show = (terms, { inFull }) => {
      fill(plan, terms && [h("p", null, terms.summary), caveats(game, terms.caveats)]);
      if (!terms || inFull) return;
      const left = `${terms.remaining ?? terms.payments - paid} of ${counted(terms.payments, "payment")} left`;
      fill(standing, terms.owed ? `${terms.owed.text} owed: ${left}` : left);
    };
    whileTyping(form, ask, show);
    return card(`Debt: ${label ?? amount}`, standing, dueDay != null && due(dueDay, today), form.node);
  }

  const buying = rollingForm(purchase, {}, {
    front: ["item", "label", "cost", "day", "onCredit"],
    titles: { ...QUICK_ROLL.titles, item: "From the price list" },
    placeholders: { item: "Search for a weapon, a vehicle…" },
    either: [["item", "cost"]],
    submit: "Buy",
  });
  buying.child("item")?.node.classList.add("wide");
  return {
    node: h("div.stack", null, card("Buy something", buying.node), receipt, owed),
    showDebts: ({ debts = [], day }) => fill(owed, debts.map((debt) => debtCard(debt, day))),
  };
}
