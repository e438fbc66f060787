// The kept characters and the stock cast, to pick into sides, and a file to bring more from.

import { button, card, fill, h, warning } from "../dom.js";
import { charactersFrom, filePicker, importFile, keepCharacters, twinsOf } from "../importing.js";
import { inWords } from "../plain.js";
import { roster } from "../roster.js";
import { stock } from "../stock.js";
import { openInImport } from "../views/import.js";
import { figure } from "../words.js";

const FEW = 8;
const MOST_SHOWN = 50;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function problemsOf({ problems, sheets }, another) {
  const line = ({ row, sheetIndex, message }) => h("li", null, `${sheets[sheetIndex]?.name ?? `Row ${row}`}: ${inWords(message)}`);
  const lost = problems.some(({ severity }) => severity === "ERROR");
  const title = `${figure(problems.length)} ${problems.length === 1 ? "thing" : "things"} to check in the file`;
  return problems.length > 0 && h("details.caveat", { open: lost }, h("summary", null, title), h("ul", null, problems.map(line)), another);
}

function importer(game) {
  const outcome = h("div.stack");
  const picker = filePicker("Import from a file", async (file) => {
    fill(outcome);
    const result = await importFile(game, file);
    const characters = await charactersFrom(game, result.sheets);
    const another = button("Open it in Import", () => openInImport(game, file));
    const keep = (replace) => () => fill(outcome, keepCharacters(game, characters, { replace }).node, problemsOf(result, another));
    const twins = characters.filter(({ sheet, document }) => {
      const named = twinsOf(game, sheet.name);
      return named.length > 0 && named.every((kept) => kept.document !== document);
    });
    if (!twins.length) return keep(false)();
    const who = twins.length === 1 ? `${twins[0].sheet.name} is` : `${twins.length} of these characters are`;
    const answers = h("div.actions", null, button("Replace", keep(true)), button("Keep both", keep(false)));
    fill(outcome, h("p", { role: "alert" }, `${who} already kept, with a different sheet.`), answers);
  });
  return [picker, outcome];
}

/** `{node, refresh, complain}`. `place(id, side)` puts a character on a side, or takes them off it if they are on it. */
export function cast(fight, place, colorOf) {
  const { game } = fight;
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the characters", oninput: refresh });
  const list = h("ul.cast");
  const note = h("p.quiet");

  const extras = h("ul.cast");
  const trouble = h("div");
  const fold = h("details", { open: roster(game).length < 2 }, h("summary", null, "Ready to fight, and never saved"), extras);

  function row({ id, name, notes }) {
    const toggle = (side, at) =>
      button(side.name, () => place(id, side), {
        ...colorOf(side),
        "aria-pressed": String(side.members.some((member) => member.id === id)),
        "data-key": `place ${id} ${at}`,
      });
    return h("li", { "aria-label": name }, h("span", null, h("b", null, name), notes && h("small.quiet", null, notes)), h("div.toggles", null, fight.record.sides.map(toggle)));
  }

  function refresh() {
    const all = roster(game);
    search.hidden = all.length <= FEW;
    const found = search.hidden ? all : all.filter(({ name }) => plain(name).includes(plain(search.value)));
    const { scrollTop } = list;
    fill(list, found.slice(0, MOST_SHOWN).map(row)).scrollTop = scrollTop;
    const at = extras.scrollTop;
    fill(extras, stock(game).map(row)).scrollTop = at;
    const write = h("a", { href: `#/${game.name}/characters/new` }, "Write one");
    if (!all.length) fill(note, "No characters are kept yet. ", write, game.operations.import ? ", or import some." : ".");
    else if (!found.length) fill(note, "Nobody has that name.");
    else fill(note, found.length > MOST_SHOWN && `Search to find the other ${figure(found.length - MOST_SHOWN)}.`);
    note.hidden = !note.firstChild;
  }

  const kept = card("Characters", search, list, note, game.operations.import && importer(game));
  const node = h("div.stack", null, kept, game.operations.stock && card("Stock cast", fold, trouble));
  return { node, refresh, complain: (error) => fill(trouble, warning(error)) };
}
