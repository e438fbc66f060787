// Reading pasted stat blocks or a roster, and keeping the characters found.

import { call } from "../api.js";
import { button, card, fill, h, option, warning } from "../dom.js";
import { buildForm } from "../form/form.js";
import { field } from "../form/inputs.js";
import { refiller } from "../form/refill.js";
import { onSubmit } from "../form/running.js";
import { charactersFrom, filePicker, importFile, offerToKeep } from "../importing.js";
import { inWords, pathInWords } from "../plain.js";
import { report } from "../report.js";
import { drawSheet } from "../sheet/sheet.js";
import { recall, remember } from "../storage.js";
import { dataTable, inPages } from "../values.js";
import { figure, label } from "../words.js";

const LONGEST_DRAFT = 500_000; // characters: storage is small, and a longer paste lasts only until a reload
const answers = new Map(); // each game's last result, as it was left
const handed = new Map();
const ENCODINGS = {
  "utf-8": "UTF-8",
  "utf-16": "UTF-16",
  "windows-1252": "Western (Windows-1252)",
  macintosh: "Western (Mac Roman)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "koi8-r": "Cyrillic (KOI8-R)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-1257": "Baltic (Windows-1257)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
};

/** Go to a game's Import view, and read `file` there. */
export function openInImport(game, file) {
  handed.set(game, file);
  location.hash = `#/${game.name}/import`;
}

export function importView(game) {
  const operation = game.operations.import;
  if (!answers.has(game)) answers.set(game, h("div.stack", null, h("p.quiet", null, "Nothing is kept until you say so.")));
  const answer = answers.get(game);
  const status = h("p.unseen", { role: "status" });
  const titles = { text: "Stat blocks or a roster" };
  const stored = `draft.${game.name}.import`;
  const form = buildForm(game, operation.input, {
    front: ["text"],
    titles,
    draft: `${game.name}/import`,
    initial: recall(stored, "sessionStorage"),
    submit: "Read it",
  });
  form.node.addEventListener("input", () => {
    const values = form.read();
    remember(stored, values.text?.length <= LONGEST_DRAFT ? values : null, "sessionStorage");
  });
  const wayBack = refiller(form, stored);
  const show = (values, result, file) => {
    const body = [problems(result), found(game, result.sheets)];
    fill(status, result.summary);
    fill(answer, report(operation, values, result, { body, file })).firstChild.scrollIntoView({ block: "start" });
  };
  onSubmit(form, async (values) => {
    fill(answer);
    show(values, await call(operation, values));
  });
  const encodings = Object.entries(ENCODINGS).map(([name, words]) => option(name, words));
  const encoding = h("select", null, option("", "Unicode or Western"), encodings);
  let last = handed.get(game);
  handed.delete(game);
  async function read(file) {
    const charset = encoding.value || undefined;
    last = file;
    fill(answer);
    show({}, await importFile(game, file, charset), { file, charset });
  }
  const reread = () => last && read(last).catch((error) => fill(answer, warning({ message: `${last.name}: ${error.message}` })));
  encoding.addEventListener("change", reread);
  reread();
  const hint = { description: "If a name comes out garbled, pick the charset that the file was saved in, and it is read again." };
  const picker = [filePicker("A file of characters", read), field("The file's charset", hint, encoding)];
  const example = h(
    "div.actions",
    null,
    button("Paste an example", () => wayBack.refill({ text: operation.example.text })),
    wayBack.node,
  );
  const asking = card("Import", h("p", null, operation.summary), picker, example, form.node);
  return h("div.columns", null, asking, card("Result", status, answer));
}

function problems({ problems, sheets }) {
  const row = ({ row, sheetIndex, field, value, severity, message }) => [
    row,
    [
      h("b", null, `${label(severity)}: `),
      inWords(message),
      h("small.quiet", null, [sheets[sheetIndex]?.name, field && pathInWords(field), value].filter(Boolean).join(" · ")),
    ],
  ];
  return problems.length > 0 && dataTable(["Row", "Problem"], problems, row);
}

function found(game, sheets) {
  const draw = (sheet) => entry(game, sheet, sheets.length === 1);
  const all = sheets.length > 1 && keeper(game, sheets, `Keep all ${figure(sheets.length)}`);
  return [all, inPages(h("ul.entries"), sheets, draw)];
}

function entry(game, sheet, alone) {
  const { name } = sheet;
  const whole = h("details", { open: alone }, h("summary", null, name), drawSheet(game, { sheet }));
  return h("li.stack", null, whole, keeper(game, [sheet], "Keep", `Keep ${name}`));
}

function keeper(game, sheets, text, name) {
  const outcome = h("div", { tabindex: -1 });
  async function store() {
    fill(outcome, h("p.quiet", { role: "status" }, "Keeping…"));
    try {
      fill(outcome, offerToKeep(game, await charactersFrom(game, sheets))).focus();
    } catch (error) {
      fill(outcome, warning(error));
    }
  }
  const action = h("div.actions", null, button(text, store, { "aria-label": name, "data-once": true }));
  return h("div.stack", null, action, outcome);
}
