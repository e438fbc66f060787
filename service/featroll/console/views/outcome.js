// What a roll at the table leaves behind: its color, and a changed character.

import { button, changed, fill, h, warning } from "../dom.js";
import { findKept, KEPT, keep } from "../roster.js";
import { label } from "../words.js";

/** The labels and the fields beside the button that every quick roll shares. */
export const QUICK_ROLL = {
  last: ["rolls"],
  titles: { rolls: "Your own d100", label: "Item", intensityName: "Or a named intensity" },
  placeholders: { rolls: "optional", intensityName: "fire, venom, steel…" },
};

export function verdict(feat) {
  const ending = feat.success ? "Success" : "Failure";
  const extras = [feat.cost && `${label(feat.cost)} cost`, feat.benefit && `${label(feat.benefit)} benefit`];
  const unrolled = feat.roll === null && (feat.automatic ? "Automatic" : "Impossible");
  const karma = feat.karmaSpent > 0 && `${feat.roll} + ${feat.karmaSpent} Karma`;
  return h(
    "div.verdict",
    { "data-color": feat.color.toLowerCase() },
    !unrolled && h("b.roll", null, feat.total ?? feat.roll),
    h(
      "div",
      null,
      h("b", null, label(feat.color), feat.meaning && `: ${feat.meaning.label}`),
      h("span", null, [unrolled, ending, ...extras, karma].filter(Boolean).join(" · ")),
    ),
  );
}

/** Empty the typed dice, so that the next press rolls afresh. */
export function spendDice(form) {
  form.child("rolls").write();
  changed(form.child("rolls").input);
}

/** Keep the character that a call changed. Returns a line that says so and can undo it, or null. */
export function adopt(game, input, { character }, onChange) {
  const before = findKept(game, input.character?.[KEPT]);
  if (!before || !character || character.document === input.character.document) return null;
  const line = h("div.actions", { tabindex: -1 });
  const swap = (from, to, ...message) => {
    try {
      if (findKept(game, before.id)?.document !== from)
        throw new Error("The sheet has changed since, and was left alone.");
      keep(game, to, before.id);
      fill(line, message);
      onChange();
    } catch (error) {
      fill(line, warning(error));
    }
  };
  const undo = () => {
    swap(character.document, { sheet: { name: before.name }, document: before.document }, "Undone.");
    line.focus();
  };
  swap(input.character.document, character, h("span.quiet", null, "The sheet is updated."), button("Undo", undo));
  return line;
}
