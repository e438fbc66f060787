// Reading characters from files, and keeping them.

import { asSent, Problem, request, upload } from "./api.js";
import { button, fill, h, warning } from "./dom.js";
import { newKeptId, roster } from "./roster.js";
import { saveChanges } from "./saving.js";
import { figure } from "./words.js";

const CALLS_AT_ONCE = 50;
const NAMED_TWINS = 3;

/** A file picker that runs `use(file)` on the file chosen, and shows beneath itself whatever that throws. */
export function filePicker(title, use) {
  const note = h("div");
  const input = h("input", { type: "file" });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    fill(note, h("p.quiet", { role: "status" }, `Reading ${file.name}…`));
    try {
      await use(file);
      fill(note);
    } catch (error) {
      fill(note, warning({ message: `${file.name}: ${error.message}` }));
    }
    input.value = ""; // so that the same file, once corrected, can be picked again
  });
  return h("div.stack", null, h("label.field", null, h("span.label", null, title), input), note);
}

/** The game's `import` result for a file. The bytes go untouched, since the service knows their encodings. */
export function importFile(game, file, charset) {
  return upload(game.operations.import, file, charset);
}

/** For each input to `saveCharacter`, the API's `{document, sheet}` or the Problem with it. */
export async function readCharacters(game, inputs) {
  if (inputs.length <= CALLS_AT_ONCE) {
    try {
      const calls = inputs.map((input) => ({ op: game.operations.saveCharacter.id, input: asSent(input) }));
      const { results } = calls.length ? await request("/v1/batch", { calls }) : { results: [] };
      return results.map(({ result, error }) => (error ? new Problem(error) : result.character));
    } catch (error) {
      if (error.code !== "LIMIT_EXCEEDED" || inputs.length === 1) throw error;
    }
  }
  const half = Math.ceil(inputs.length / 2);
  return [...(await readCharacters(game, inputs.slice(0, half))), ...(await readCharacters(game, inputs.slice(half)))];
}

/** The API's `{document, sheet}` for each sheet. */
export async function charactersFrom(game, sheets) {
  const inputs = sheets.map((sheet) => ({ sheet }));
  const characters = await readCharacters(game, inputs);
  const refusal = characters.find((each) => each instanceof Problem);
  if (refusal) throw refusal;
  return characters;
}

const sameName = new Intl.Collator("en", { sensitivity: "accent" });

/** The kept characters who have this name. */
export function twinsOf(game, name, among = roster(game)) {
  return among.filter((kept) => sameName.compare(kept.name, name) === 0);
}

/** The change for each character. One that is already kept as it stands is not kept again. */
function changesFor(game, characters, replace) {
  const unclaimed = new Set(roster(game));
  const claim = (kept) => (unclaimed.delete(kept) ? kept : undefined);
  const same = characters.map(({ document }) => claim([...unclaimed].find((kept) => kept.document === document)));
  return characters.map((character, at) => {
    const kept = same[at] ?? (replace ? claim(twinsOf(game, character.sheet.name, [...unclaimed])[0]) : undefined);
    return { id: kept?.id ?? newKeptId(), from: kept?.document, character };
  });
}

/**
 * Keep characters, as `{ids, node}`, where `node` is the line from `saveChanges`. With `replace`, each takes the place
 * of a kept character of its name.
 */
export function keepCharacters(game, characters, { replace = false, onChange } = {}) {
  const changes = changesFor(game, characters, replace);
  return { ids: changes.map(({ id }) => id), node: saveChanges(game, changes, onChange) };
}

/** Keep characters, but first ask about any who share a name with a different kept sheet. Returns an element. */
export function offerToKeep(game, characters) {
  const box = h("div.saved", { tabindex: -1 });
  const keep = (replace) => {
    const { ids, node } = keepCharacters(game, characters, { replace, onChange: () => link?.remove() });
    const href = `#/${game.name}/characters/${ids[0]}`;
    link = h("a", { href }, ids.length > 1 ? "Open the sheets" : "Open the sheet");
    return fill(box, node.hasChildNodes() ? node : h("p", null, "Already kept."), !node.failed && link);
  };
  let link;
  const names = changesFor(game, characters, true)
    .filter(({ from, character }) => from && from !== character.document)
    .map(({ character }) => character.sheet.name);
  if (!names.length) return keep(false);

  const others = names.length - NAMED_TWINS;
  const listed = [...names.slice(0, NAMED_TWINS), ...(others > 0 ? [`${figure(others)} more`] : [])];
  const who = new Intl.ListFormat("en").format(listed);
  const choice = (text, replace) => button(text, () => keep(replace).focus(), { "data-once": true });
  return fill(
    box,
    h("p.caveat", { role: "status" }, `${who} ${names.length > 1 ? "are" : "is"} already kept, with a different sheet.`),
    h("div.actions", null, choice("Replace", true), choice("Keep both", false)),
  );
}
