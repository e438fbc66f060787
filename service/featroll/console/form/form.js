// A form built from a schema, which shows a refusal beside the field to blame.

import { button, changed, fill, h, newId, warning } from "../dom.js";
import { refusalInWords, suggestionInWords } from "../plain.js";
import { KEPT, roster, watchRoster } from "../roster.js";
import { has, members } from "../schema.js";
import { isBlank } from "../values.js";
import { label } from "../words.js";
import { fieldsOf } from "./controls.js";

const drafts = new Map();
const TITLES = { rolls: "Your own dice" };

/**
 * Every option may name fields that this game's schema lacks.
 *
 * - `front`: the fields to show first; the rest fold under "More options". `omit`: fields to leave out.
 * - `full`: show every hint, and let a character be written out as well as picked.
 * - `submit`: the button's text. `last`: fields to show beside it. `beforeSubmit`: a node to show above it.
 * - `titles` and `placeholders`: text by field. `keptId`: the character, when no field picks one.
 * - `bare` and `own`: fields that apply only without a character, and only with one.
 * - `either`: pairs of fields where filling one clears the other.
 * - `draft`: a name under which the form's values outlast a change of view. `initial`: its values until then.
 */
export function buildForm(game, shape, options) {
  const { front, full, last = [], omit = [], bare = [], own = [], either = [], draft, initial } = options;
  const titles = { ...TITLES, ...options.titles };
  const entries = members(shape).filter(([key]) => key !== "houseRules" && !omit.includes(key));
  const actor = () => options.keptId ?? (fields.child("character") ?? fields.child("attacker"))?.read()?.[KEPT];
  const acts = Boolean(options.keptId) || has(shape, "character") || has(shape, "attacker");
  const fields = fieldsOf(entries, { game, actor, acts, keptOnly: !full }, titles);
  for (const [key, text] of Object.entries(options.placeholders ?? {})) {
    fields.child(key)?.input.setAttribute("placeholder", text);
  }
  const nodes = (keys) => keys.flatMap((key) => fields.child(key)?.node ?? []);
  const rest = entries.map(([key]) => key).filter((key) => !front?.includes(key) && !last.includes(key));
  const moreTitle = h("summary");
  const more = h("details.more", null, moreTitle, h("div.fields", null, nodes(rest)));
  const trouble = h("div.trouble");
  const submitter = options.submit && h("button.primary", { "data-once": true }, options.submit);
  const node = h(
    "form.stack",
    { novalidate: true },
    h(full ? "div.fields" : "div.fields.brief", null, nodes(front ?? rest)),
    front && rest.length > 0 && more,
    options.beforeSubmit,
    trouble,
    options.submit && h("div.submit.brief", null, nodes(last), submitter),
  );
  let undoBlame = () => {};
  let blamedLive = false;

  function sync() {
    for (const each of nodes(bare)) each.hidden = Boolean(actor());
    for (const each of nodes(own)) each.hidden = !actor();
    if (!full) for (const each of nodes(["character"])) each.hidden = !roster(game).length;
    const values = fields.read();
    const inUse = rest.filter((key) => key in values).length;
    fill(moreTitle, "More options", inUse > 0 && h("span.badge", null, `${inUse} set`));
    if (draft) drafts.set(draft, values);
  }

  function write(values) {
    fields.write(values);
    sync();
  }

  /** The innermost visible control on a dotted path. */
  function find(path = "") {
    let found;
    for (const key of path.split(".")) {
      const inner = (found ?? fields).child?.(key);
      if (!inner || inner.node.hidden) break;
      found = inner;
    }
    return found;
  }

  function clear() {
    undoBlame();
    undoBlame = () => {};
  }

  /** A `live` refusal came unasked, while typing: it takes no focus, and stays until `clearLive`. */
  function blame(error, { live = false, retry } = {}) {
    clear();
    blamedLive = live;
    const control = find(error.field);
    const input = control?.input;
    const accept = (text) => () => {
      control.write(["intensityName", "material"].includes(error.field) ? suggestionInWords(text) : text);
      input.focus();
      changed(input);
    };
    const offer = (text) =>
      input && !control.child ? button(suggestionInWords(text), accept(text)) : h("b", null, suggestionInWords(text));
    const offers = error.suggestions?.length > 0 && h("div.actions", null, "Try", error.suggestions.map(offer));
    const message = refusalInWords(error, (name) => titles[name]);
    // A field that has not been filled in yet is no mistake.
    if (live && error.code === "INVALID_INPUT" && (control ? control.read() === undefined : isBlank(fields.read()))) {
      const wanted = message.replace(/^This field is required/, () => `Give “${titles[error.field] ?? label(error.field)}”`);
      fill(trouble, h("p.quiet", null, wanted));
      undoBlame = () => fill(trouble);
      return;
    }
    const again = retry && h("div.actions", null, button("Try again", retry));
    const note = h("div.wide.blame", { id: newId() }, warning({ message }), offers, again);
    const beside = control?.node.parentElement.matches(".fields");
    if (beside) control.node.after(note);
    else trouble.append(note);
    for (let at = control?.node; at; at = at.parentElement) if (at.matches("details")) at.open = true;
    input?.setAttribute("aria-invalid", true);
    input?.setAttribute("aria-errormessage", note.id);
    if (!live) {
      input?.focus();
      note.scrollIntoView({ block: "nearest" });
    }
    undoBlame = () => {
      note.remove();
      input?.removeAttribute("aria-invalid");
      input?.removeAttribute("aria-errormessage");
    };
  }

  node.addEventListener("input", ({ target }) => {
    for (const pair of either.map((keys) => keys.map(fields.child))) {
      if (pair.some((control) => control?.input === target)) {
        pair.find((control) => control?.input !== target)?.write();
      }
    }
    sync();
    if (!blamedLive) clear();
  });
  node.addEventListener("submit", (event) => event.preventDefault());
  write(drafts.get(draft) ?? initial);
  watchRoster(game, node, sync);
  return {
    node,
    game,
    actor,
    submitter,
    child: fields.child,
    read: fields.read,
    write,
    blame,
    clear,
    clearLive: () => blamedLive && clear(),
  };
}

/** Change what a form will hold when it is next shown. */
export function amendDraft(draft, change) {
  drafts.set(draft, change(drafts.get(draft)));
}
