// Half-written sheets. Each tab writes only its own, and one that no tab has open goes to the next that asks.
//
// A draft is `{from, sheet, tab}`, stored as `draft.<game>.<kept id, or "new">.<random>`. The last part and `tab` may
// be missing. `from` is the kept document that the edit began from.

import { findKept, newKeptId } from "./roster.js";
import { recall, remember, storedNames } from "./storage.js";
import { isBlank } from "./values.js";

// A duplicated tab starts with a copy of sessionStorage, so only this tells the two apart.
const TAB = newKeptId();
const NO_TAB = "set aside";

const isFree = ({ tab }) => !tab || tab === TAB;

/** The drafts of the kept character `id`, or with no `id` those of new sheets. */
export function draftsOf(game, id) {
  const slot = `draft.${game.name}.${id ?? "new"}`;
  const newName = () => `${slot}.${newKeptId()}`;
  const point = (name) => remember(slot, name, "sessionStorage");

  function all() {
    // The draft of a character who has been deleted is a new sheet.
    const belongs = (name) => findKept(game, name.split(".")[2])?.id === id;
    const read = (name) => ({ ...recall(name), name, ...(!id && { from: undefined }) });
    return storedNames(`draft.${game.name}.`).filter(belongs).map(read).filter(({ sheet }) => !isBlank(sheet));
  }

  const last = () => all().find(({ name }) => name === recall(slot, "sessionStorage"));
  const own = () => [last()].find((draft) => draft && isFree(draft));

  /** False if the browser refuses. */
  function write({ from, sheet }) {
    if (isBlank(sheet)) return drop();
    const name = own()?.name ?? newName();
    point(name);
    return remember(name, { from, sheet, tab: TAB });
  }

  function drop() {
    if (own()) discard(own());
    point(null);
    return true;
  }

  /** Under a new name, so that a tab which still shows it cannot write over this one's changes. */
  function take(draft) {
    point(null);
    if (write(draft)) discard(draft);
    return draft;
  }

  /** The draft for this tab to go on with, if there is one. */
  function resume() {
    const free = !last() && all().find(isFree);
    return free ? take(free) : last();
  }

  /** Keep a draft where `others` lists it, and no tab opens it unasked. */
  function setAside({ from, sheet }) {
    return isBlank(sheet) || remember(newName(), { from, sheet, tab: NO_TAB });
  }

  function others() {
    const mine = own()?.name;
    const elsewhere = (draft) => !isFree(draft) && draft.tab !== NO_TAB;
    return all().filter(({ name }) => name !== mine).map((draft) => ({ ...draft, elsewhere: elsewhere(draft) }));
  }

  const discard = ({ name }) => remember(name, null);
  const exists = () => Boolean(last());
  return { resume, exists, write, drop, take, setAside, others, discard };
}

function mark(names, tab) {
  for (const name of names) if (recall(name)) remember(name, { ...recall(name), tab });
}

let released = [];
addEventListener("pagehide", () => {
  released = storedNames("draft.").filter((name) => recall(name)?.tab === TAB);
  mark(released, undefined);
});
addEventListener("pageshow", () => mark(released, TAB));
