// The characters kept in this browser: making, reading, editing and removing them.

import { download, restore } from "../backup.js";
import { button, card, fill, h, warning } from "../dom.js";
import { draftsOf } from "../drafts.js";
import { abilities } from "../form/choices.js";
import { filePicker, offerToKeep } from "../importing.js";
import { asInput, characterOf, findKept, roster, watchRoster } from "../roster.js";
import { saveChanges } from "../saving.js";
import { service } from "../schema.js";
import "../sheet/printing.js";
import { drawSheet } from "../sheet/sheet.js";
import { loadStock } from "../stock.js";
import { characterList, NEW } from "./character-list.js";
import { creation } from "./creation.js";
import { editor } from "./editor.js";
import { lineUp } from "./feat.js";
import { openInImport } from "./import.js";
import { moneyCards } from "./money.js";
import { upkeepCard } from "./upkeep.js";

const ROLL = "roll";
let carried = null; // the receipt of the change that led to the next view

export function charactersView(game, wanted) {
  const rolling = wanted === ROLL && game.operations.createCharacter;
  const chosen = wanted === NEW || rolling ? null : (findKept(game, wanted) ?? roster(game)[0]);
  const receipt = carried;
  carried = null;
  const done = (id, saved) => open(game, id, saved);
  const blank = () => (rolling ? creation(game, done) : [h("div.columns", null, readyMade(game), opener(game)), editor(game, done)]);
  const body = chosen ? keptCharacter(game, chosen.id, done) : blank();
  return h("div.sided", null, characterList(game, chosen?.id ?? NEW), h("div.stack", null, receipt, body));
}

function open(game, id = "", receipt = null) {
  const hash = `#/${game.name}/characters/${id}`;
  carried = receipt;
  if (location.hash === hash) dispatchEvent(new Event("featroll:redraw"));
  else location.hash = hash;
}

function opener(game) {
  const outcome = h("div.stack");
  const picker = filePicker("A sheet, a backup or a roster", async (file) => {
    const restored = await restore(game, file);
    const reader = (/\.hdc$/i.test(file.name) && service.games.find(({ name }) => name === "hero")) || game;
    fill(outcome, restored);
    if (restored) return;
    if (!reader.operations.import) throw new Error("This is not a character document or a backup.");
    openInImport(reader, file);
  });
  const about = h("p.hint", null, "Characters are kept in this browser only. To move them, download them and open them here.");
  return card("Open a file", picker, about, outcome);
}

/** The ways to a character that need no typing. */
function readyMade(game) {
  const { createCharacter, stock } = game.operations;
  const outcome = h("div.stack");
  const cast = h("div.actions");
  const keep = ({ name, notes, document }) =>
    button(name, () => fill(outcome, offerToKeep(game, [{ document, sheet: { name } }])), { title: notes, "aria-label": `Keep ${name}` });
  loadStock(game).then((all) => fill(cast, all.map(keep)), (error) => fill(outcome, warning(error)));
  const roller = createCharacter && h("div.actions", null, button("Roll up a hero", () => open(game, ROLL), { class: "primary" }));
  return (roller || stock) && card("Ready to play", roller, stock && [h("h3", null, "Keep one of the stock cast"), cast], outcome);
}

function keptCharacter(game, id, done) {
  const sheetCard = h("div");
  const money = game.operations.purchase && moneyCards(game, id);
  const upkeep = h("div.stack.upkeep", null, upkeepCard(game, id), money?.node);
  const whole = h("div.columns", null, sheetCard, upkeep);
  let drawn;

  async function draw() {
    const kept = findKept(game, id);
    drawn = kept?.document;
    upkeep.hidden = !kept;
    if (!kept) return fill(sheetCard, card("No sheet", h("p", null, "This character is no longer kept.")));
    const actions = h(
      "div.actions",
      null,
      button("Download", () => download(`${kept.name}.json`, kept.document)),
      remover(game, id),
    );
    try {
      const [{ sheet, status }, ranks] = await Promise.all([characterOf(game, kept), abilities(game, id)]);
      if (findKept(game, id)?.document !== kept.document) return;
      const { name } = sheet;
      const edit = () =>
        fill(whole, editor(game, done, { id, from: kept.document, sheet }))
          .querySelector("input")
          .focus();
      const roll = ({ value }) => button(value, () => lineUp(game, { character: asInput(kept), ability: value }));
      const rolls = game.operations.feat &&
        ranks.length > 0 && [h("h3.unprinted", null, "Line up a FEAT"), h("div.actions", null, ranks.map(roll))];
      actions.prepend(button("Edit", edit), button("Print", () => print()));
      fill(
        sheetCard,
        h(
          "section.card.sheet",
          { "aria-label": "Sheet" },
          h("h2", null, name),
          actions,
          drawSheet(game, { sheet, status }, ["debts"]),
          rolls,
        ),
      );
      money?.showDebts(sheet);
    } catch (error) {
      fill(sheetCard, card(kept.name, actions, warning(error), button("Try again", draw)));
    }
  }

  const draft = draftsOf(game, id).resume();
  if (draft) return fill(whole, editor(game, done, { ...draft, id }));
  watchRoster(game, sheetCard, () => findKept(game, id)?.document !== drawn && draw());
  draw();
  return whole;
}

function remover(game, id) {
  return button("Delete", () => {
    const kept = findKept(game, id);
    if (!kept || !confirm(`Delete ${kept.name} from this browser?`)) return;
    const receipt = saveChanges(game, [{ id, from: kept.document, character: null }], () => {
      if (findKept(game, id)) open(game, id);
    });
    open(game, "", receipt);
  });
}
