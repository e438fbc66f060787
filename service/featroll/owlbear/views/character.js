// The characters on the selected tokens, and putting one there.

import { button, fill, h, warning } from "../../console/dom.js";
import { sheetOf } from "../../console/roster.js";
import { loadService } from "../../console/schema.js";
import { drawValue, inPages } from "../../console/values.js";
import { label } from "../../console/words.js";
import { fighting } from "../fight.js";
import { characterFrom, readCharacters } from "../importing.js";
import { askKeeper } from "../requests.js";
import { documentsOf } from "../rolling.js";
import { findToken, mayPlay, nameOf, room, selectedTokens, watch } from "../room.js";
import { saveCharacters } from "../saving.js";
import { check, field, oneAtATime, twice } from "./controls.js";

/** `{node, read}`, where `read(text)` reads a character as though it had been pasted. */
export function characterView(games) {
  const { run, trouble } = oneAtATime();
  const tokens = h("div.stack");
  const found = h("div.stack");
  const text = h("textarea", { rows: 4, spellcheck: "false", placeholder: "A stat block, a roster or a document" });
  const file = h("input", { type: "file" });

  const read = (source) =>
    run(async () => {
      fill(found);
      fill(found, drawFound(await readCharacters(games, room.settings.game, source))).scrollIntoView({ block: "nearest" });
    });
  file.addEventListener("change", async () => {
    if (file.files.length > 0) await read(file.files[0]);
    file.value = "";
  });

  watch(
    () => [selectedTokens().map(({ id, name, owner, character }) => [id, name, owner, character]), room.isJudge, room.permissions, room.fight],
    () => {
      const all = selectedTokens().map((token) => drawToken(token, games, run));
      fill(tokens, all.length > 0 ? all : h("p.quiet", null, "Select a token on the map to see or set its character."));
    },
  );
  const reader = h(
    "section.stack",
    { "aria-label": "Add a character" },
    field("Paste a character", text),
    h(
      "div.actions",
      null,
      button("Read it", () => read(text.value)),
    ),
    field("Or open a file", file),
  );
  return { node: h("div.stack", null, tokens, reader, trouble, found), read };
}

async function checkNotFighting(tokens) {
  for (const { id, name } of tokens) {
    if (await fighting(id)) throw new Error(`${name} is in the fight. The Judge must take them out of it, or close it, first.`);
  }
}

function drawToken(token, games, run) {
  const { id, name, character } = token;
  const panel = (title, ...parts) => h("section.panel", { "aria-label": title }, h("h2", null, title), parts);
  if (!character) return panel(name, h("p.quiet", null, "This token has no character yet."));
  const remove = twice("Take it off", "The token will forget this character.", () =>
    run(async () => {
      await checkNotFighting([token]);
      await saveCharacters(new Map([[id, null]]));
    }),
  );
  if (character.fault) return panel(name, warning({ message: character.fault }), room.isJudge && remove);
  if (!mayPlay(token)) return panel(name, h("p.quiet", null, `This character is ${character.forPlayers ? "another player" : "the Judge"}'s.`));
  if (character.locked) return panel(name, h("p.quiet", null, "This character is sealed. Enter its phrase to open it."), remove);

  const share = h("input", { type: "checkbox", checked: character.forPlayers });
  share.addEventListener("change", async () => {
    const changed = { ...findToken(id).character, forPlayers: share.checked };
    const save = async () => {
      await saveCharacters(new Map([[id, changed]]));
      if (changed.forPlayers && room.fight?.judges?.includes(id)) await askKeeper("share", { combatant: id });
    };
    if (!(await run(save))) share.checked = character.forPlayers;
  });
  const current = async () => (await documentsOf([id]))[0];
  const copy = async () => h("textarea", { readonly: true, rows: 4, "aria-label": "Document" }, await current());
  return panel(
    nameOf(token),
    h("p.quiet", null, games.find((game) => game.name === character.game)?.title ?? character.game),
    room.isJudge && check("Players may see and play it", share),
    folded("Sheet", () => drawSheet(character.game, async (game) => sheetOf(game, { document: await current() }))),
    folded("Document, to copy", copy),
    h("div.actions", null, remove),
  );
}

/** Its content is made when it is first unfolded. */
function folded(title, make) {
  const content = h("div");
  const ontoggle = () => make().then((node) => fill(content, node), (error) => fill(content, warning(error)));
  return h("details", { ontoggle: ({ target }) => target.open && ontoggle() }, h("summary", null, title), content);
}

let service;

/** A sheet is drawn by its schema, which is large, and so is fetched only when someone looks. */
async function drawSheet(gameName, sheetFor) {
  service ??= await loadService();
  const game = service.games.find(({ name }) => name === gameName);
  if (!game) throw new Error(`This service does not play "${gameName}".`);
  return drawValue(await sheetFor(game), game.sheet);
}

function drawFound({ game, sheets, problems }) {
  const problemsOf = (at) => drawProblems(problems.filter(({ sheetIndex }) => sheetIndex === at));
  return [
    h("p", { role: "status" }, `Read as ${game.title}.`),
    problemsOf(null),
    inPages(h("div.stack"), sheets, (sheet, at) => drawNewcomer(game, sheet, problemsOf(at))),
  ];
}

function drawProblems(problems) {
  const draw = ({ row, field, severity, message }) => {
    const where = h("small", null, [row && `row ${row}`, field].filter(Boolean).join(" · "));
    return h(severity === "ERROR" ? "li.problem" : "li.caveat", null, h("b", null, `${label(severity)}: `), message, " ", where);
  };
  return problems.length > 0 && inPages(h("ul.problems", { "aria-label": "Problems" }), problems, draw);
}

function drawNewcomer(game, sheet, problems) {
  const { run, trouble } = oneAtATime();
  const done = h("div.stack", { role: "status" });

  async function put(tokens) {
    await checkNotFighting(tokens);
    const character = await characterFrom(game, sheet, !room.isJudge);
    // A token that the players had stays theirs.
    const onto = (token) => [token.id, { ...character, forPlayers: character.forPlayers || token.character?.forPlayers === true }];
    await saveCharacters(new Map(tokens.map(onto)));
    fill(done, h("p", null, `${character.name} is on ${tokens.length > 1 ? `${tokens.length} tokens` : "the token"}.`));
  }

  async function offer() {
    fill(done);
    const tokens = selectedTokens();
    const taken = tokens.filter(({ character }) => character);
    if (tokens.length === 0) throw new Error("Select a token on the map first.");
    if (!taken.every((token) => mayPlay(token))) throw new Error("That token has a character of the Judge's, or of another player's.");
    if (taken.length === 0) return put(tokens);
    const names = taken.map(({ name, character }) => character.name ?? name).join(", ");
    const replace = button("Yes, replace", () => run(() => put(tokens)));
    const cancel = button("Cancel", () => fill(done));
    fill(done, h("div.actions.asked", null, h("p", null, `This will replace ${names}.`), replace, cancel));
  }

  return h(
    "section.panel",
    { "aria-label": `Found ${sheet.name}` },
    h("h2", null, sheet.name),
    problems,
    folded("Sheet", () => drawSheet(game.name, () => sheet)),
    h(
      "div.actions",
      null,
      button("Put on the selected tokens", () => run(offer)),
    ),
    done,
    trouble,
  );
}
