// Making a form's call: its sheets are saved, its spends are used once, and what may follow is offered.

import { call } from "../api.js";
import { callOnSameDice, withTens } from "../dice.js";
import { button, changed, fill, h } from "../dom.js";
import { onSubmit } from "../form/running.js";
import { drawNext } from "./next.js";
import { saveSheets } from "./sheets.js";
import { secondThoughts, setting, unspent, withoutSpends, withSpends } from "./spends.js";

/**
 * On submit, call `operation` with `fixed()` and the form's values, and then `show({input, result, aftermath, again})`.
 * `aftermath` holds the nodes for what was saved and what may follow. `again` is true when this is the roll that was
 * shown last, with more spent on it. `before()` is awaited ahead of each new call.
 * `onSaved(true)` is called when a sheet is written, and `onSaved(false)` when that is undone.
 */
export function playOnSubmit(form, operation, { show, fixed = () => ({}), before = () => {}, onSaved = () => {} }) {
  const adder = button("Add to the last roll instead", () => onSameDie().catch(form.blame), { "data-once": true });
  const late = h("div.actions", { hidden: true }, adder);
  let open = null; // the last roll, while more may be spent on it

  /** The last roll's input with the form's spends added, if nothing else in the form has changed. */
  function amended() {
    const values = form.read();
    return open?.setting === setting(values) && withSpends(open.input, values);
  }

  function relabel() {
    late.hidden = !amended();
    if (!late.hidden) fill(adder, `Add to the ${open.result.dice.rolls[0].value} instead`);
  }

  async function onSameDie() {
    const [more, earlier] = [amended(), open];
    if (!more || form.node.ariaBusy) return;
    form.node.ariaBusy = true;
    form.clear();
    try {
      land(await callOnSameDice(operation, more, earlier.result.dice), earlier.setting, earlier.saved);
    } finally {
      form.node.ariaBusy = null;
    }
  }

  /** Save a call's sheets, in place of those of the `earlier` call on the same die, and show it. */
  function land(played, lined, earlier) {
    const offers = h("div");
    let refunded = false;
    let followed = false;

    function close() {
      fill(offers);
      if (open?.saved === played) open = null;
      relabel();
    }

    function present(shown, again) {
      const { input, result } = shown;
      const mine = result.dice?.rolls.length ? { input, result, setting: lined, saved: played } : null;
      const offer = (choice) => button(choice.text, () => land(choice, lined, played), { "data-once": true });
      const next = drawNext(operation, shown, playOnSubmit, () => {
        followed = true;
        close();
      });
      open = mine;
      show({ input, result, aftermath: [saved, offers, next], again });
      relabel();
      secondThoughts(operation, shown).then((choices) => {
        const title = "On the same die";
        const parts = [h("h3", null, title), h("div.actions", null, choices.map(offer))];
        if (choices.length && open === mine) fill(offers, h("div.next", { role: "group", "aria-label": title }, parts));
      });
    }

    /** Undo gives back all that was spent, so the die stands as it fell, and the next spend starts from nothing. */
    async function refund(undone) {
      const bare = played.result.dice?.rolls.length && withoutSpends(played.input);
      if (!bare || followed || undone === refunded) return;
      refunded = undone;
      close();
      const shown = undone ? await callOnSameDice(operation, bare, played.result.dice) : played;
      if (undone !== refunded || !saved.isConnected) return;
      present(shown, true);
      saved.firstChild.focus();
    }

    const saved = saveSheets(operation.game, played, earlier, (undone) => {
      onSaved(!undone);
      refund(undone).catch(form.blame);
    });
    if (operation.rolls) emptySpends(form);
    present(played, Boolean(earlier));
  }

  form.node.append(late);
  form.node.addEventListener("input", relabel);
  onSubmit(form, async (values) => {
    await before();
    const input = await withTens(operation, { ...fixed(), ...values });
    land({ input, result: await call(operation, input) }, setting(values));
  });
}

/** Empty the dice and the spends, so that the next press neither repeats the roll nor pays for it again. */
function emptySpends(form) {
  const values = form.read();
  const lasting = unspent(values);
  const used = Object.keys(values).filter((key) => JSON.stringify(values[key]) !== JSON.stringify(lasting[key]));
  for (const key of used) form.child(key).write(lasting[key]);
  changed(form.node);
}
