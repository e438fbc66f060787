// The characters kept in this browser: making, reading, editing and removing them.

import { call } from "../api.js";
import { button, card, fill, h, warning } from "../dom.js";
import { abilities } from "../form/choices.js";
import { buildForm } from "../form/form.js";
import { onSubmit } from "../form/running.js";
import { asInput, findKept, forget, keep, roster, sheetOf } from "../roster.js";
import { drawValue } from "../values.js";
import { lineUp } from "./feat.js";
import { moneyCards } from "./money.js";

const NEW = "new";

export function charactersView(game, wanted) {
  const all = roster(game);
  const chosen = wanted === NEW ? null : (findKept(game, wanted) ?? all[0]);
  const link = (id, text) => {
    const current = id === (chosen?.id ?? NEW) && "page";
    return h("a", { href: `#/${game.name}/characters/${id}`, "aria-current": current }, text);
  };
  const links = [link(NEW, "+ New character"), all.map(({ id, name }) => link(id, name))];
  const side = h("nav.list", { "aria-label": "Characters" }, links);
  return h(
    "div.sided",
    null,
    side,
    chosen ? keptCharacter(game, chosen.id) : h("div.columns", null, editor(game), opener(game)),
  );
}

function open(game, id = "") {
  const hash = `#/${game.name}/characters/${id}`;
  if (location.hash === hash) dispatchEvent(new Event("featroll:redraw"));
  else location.hash = hash;
}

/** The form for a new sheet, or for the `sheet` of a `kept` character. */
function editor(game, kept, sheet) {
  const { saveCharacter } = game.operations;
  const form = buildForm(game, game.sheet, { full: true, initial: sheet, submit: "Keep character" });
  onSubmit(form, async (values) => {
    const { character } = await call(saveCharacter, { sheet: values }).catch((error) => {
      throw Object.assign(error, { field: error.field?.replace(/^sheet\./, "") });
    });
    if (kept && findKept(game, kept.id)?.document !== kept.document) {
      throw new Error("This character has changed in another tab. Cancel, and edit the newer sheet.");
    }
    open(game, keep(game, character, kept?.id));
  });
  const other = kept
    ? button("Cancel", () => open(game, kept.id))
    : button("Fill in an example", () => form.write(saveCharacter.example.sheet));
  return card(kept ? "Edit character" : "New character", h("div.actions", null, other), form.node);
}

function opener(game) {
  const trouble = h("div");
  const input = h("input", { type: "file", accept: ".json,application/json" });
  input.addEventListener("change", async () => {
    try {
      const { character } = await call(game.operations.saveCharacter, { document: await input.files[0].text() });
      open(game, keep(game, character));
    } catch (error) {
      fill(trouble, warning(error));
      input.value = "";
    }
  });
  const about = h("p", null, "Characters are kept in this browser only. To move one, download it and open it here.");
  return card("Open a document", about, h("label.field", null, h("span.label", null, "Document file"), input), trouble);
}

function keptCharacter(game, id) {
  const sheetCard = h("div");
  const money = game.operations.purchase && moneyCards(game, id, draw);
  const whole = h("div.columns", null, sheetCard, money?.node);

  async function draw() {
    const kept = findKept(game, id);
    const actions = h(
      "div.actions",
      null,
      button("Download", () => download(kept)),
      remover(game, id),
    );
    try {
      const [sheet, ranks] = await Promise.all([sheetOf(game, kept), abilities(game, id)]);
      if (findKept(game, id)?.document !== kept.document) return;
      const { name, debts, ...rest } = sheet;
      const edit = () =>
        fill(whole, editor(game, kept, sheet))
          .querySelector("input")
          .focus();
      const roll = ({ value }) => button(value, () => lineUp(game, { character: asInput(kept), ability: value }));
      const rolls = game.operations.feat &&
        ranks.length > 0 && [h("h3", null, "Line up a FEAT"), h("div.actions", null, ranks.map(roll))];
      actions.prepend(button("Edit", edit));
      fill(
        sheetCard,
        h(
          "section.card.sheet",
          { "aria-label": "Sheet" },
          h("h2", null, name),
          actions,
          drawValue(rest, game.sheet),
          rolls,
        ),
      );
      money?.showDebts(debts ?? []);
    } catch (error) {
      fill(sheetCard, card(kept.name, actions, warning(error), button("Try again", draw)));
    }
  }

  draw();
  return whole;
}

function remover(game, id) {
  return button("Delete", () => {
    if (!confirm(`Delete ${findKept(game, id)?.name} from this browser?`)) return;
    forget(game, id);
    open(game);
  });
}

function download({ name, document }) {
  const href = URL.createObjectURL(new Blob([document], { type: "application/json" }));
  h("a", { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}
