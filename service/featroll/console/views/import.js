// Reading pasted stat blocks or a roster, and keeping the characters found.

import { call } from "../api.js";
import { button, card, fill, h, warning } from "../dom.js";
import { buildForm } from "../form/form.js";
import { onSubmit } from "../form/running.js";
import { report } from "../report.js";
import { keep } from "../roster.js";
import { dataTable, drawValue, inPages } from "../values.js";
import { label } from "../words.js";

export function importView(game) {
  const operation = game.operations.import;
  const answer = h("div.stack", null, h("p.quiet", null, "Nothing is kept until you say so."));
  const status = h("p.unseen", { role: "status" });
  const titles = { text: "Stat blocks or a roster" };
  const form = buildForm(game, operation.input, {
    front: ["text"],
    titles,
    draft: `${game.name}/import`,
    submit: "Read it",
  });
  const setText = (text) => form.write({ ...form.read(), text });
  onSubmit(form, async (values) => {
    fill(answer);
    const result = await call(operation, values);
    fill(status, result.summary);
    fill(
      answer,
      report(operation, values, result, [problems(result), found(game, result.sheets)]),
    ).firstChild.scrollIntoView({ block: "nearest" });
  });
  const example = h(
    "div.actions",
    null,
    button("Paste an example", () => setText(operation.example.text)),
  );
  const asking = card("Import", h("p", null, operation.summary), example, form.node);
  return h("div.columns", null, asking, card("Result", status, answer));
}

function problems({ problems, sheets }) {
  const row = ({ row, sheetIndex, field, value, severity, message }) => [
    row,
    [
      h("b", null, `${label(severity)}: `),
      message,
      h("small.quiet", null, [sheets[sheetIndex]?.name, field, value].filter(Boolean).join(" · ")),
    ],
  ];
  return problems.length > 0 && dataTable(["Row", "Problem"], problems, row);
}

function found(game, sheets) {
  const entries = [];
  const draw = (sheet) => entries[entries.push(entry(game, sheet, sheets.length === 1)) - 1].node;
  const keepShown = async () => {
    for (const { store } of entries) if (!(await store())) break;
  };
  const all = sheets.length > 1 && h("div.actions", null, button("Keep all shown", keepShown));
  return [all, inPages(h("ul.entries"), sheets, draw)];
}

/** `{node, store}`, where `store` resolves to whether the character was kept. */
function entry(game, sheet, alone) {
  const action = h("div.actions");
  async function store() {
    try {
      const { character } = await call(game.operations.saveCharacter, { sheet });
      const href = `#/${game.name}/characters/${keep(game, character)}`;
      fill(action, "Kept.", h("a", { href }, "Open the sheet")).lastChild.focus();
      return true;
    } catch (error) {
      fill(action, keeper, warning(error));
      return false;
    }
  }
  const keeper = button("Keep", store, { "aria-label": `Keep ${sheet.name}` });
  const { name, ...rest } = sheet;
  const whole = h("details", { open: alone }, h("summary", null, name), drawValue(rest, game.sheet));
  return { node: h("li.stack", null, whole, fill(action, keeper)), store };
}
