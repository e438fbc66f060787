// The chat line at the foot of every screen, and the cards that it has brought.

import { call } from "../api.js";
import { button, fill, h, option, warning } from "../dom.js";
import { offerToKeep } from "../importing.js";
import { findKept, roster } from "../roster.js";
import { saveChanges } from "../saving.js";
import { drawCard } from "./card.js";
import { partyFor, speakAs, speakerOf } from "./party.js";
import { suggestions } from "./suggestions.js";

const MOST_CARDS = 30;
const MOST_SUGGESTIONS = 6;

const dock = document.getElementById("chat");
const chats = new Map();
let current;

const documents = (party) => party.map(({ document }) => ({ document }));

/** A game's chat, as `{game, nodes, input, refresh, setOpen}`. */
function chatOf(game) {
  const { roll, suggest } = game.topics.chat.operations;
  const input = h("input", { "aria-label": "Chat line", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false", enterkeyhint: "send" });
  const speaker = h("select", { "aria-label": "Speaking as" });
  const speaking = h("label.chat-speaker", null, h("span.label", null, "Speaking as"), speaker);
  const cards = h("div.chat-cards", { role: "log", "aria-label": "Cards" });
  const trouble = h("div.stack");
  const list = suggestions(input, async (text) => {
    const characters = documents(partyFor(game, speakerOf(game), text));
    return (await call(suggest, { game: game.name, text, characters, limit: MOST_SUGGESTIONS }, { unasked: true })).suggestions;
  });
  const top = h("div.chat-top", null, speaking, button("Hide", () => setOpen(false), { "aria-label": "Hide the chat" }));
  const panel = h("div.chat-panel", { hidden: true }, top, cards, trouble, list.node);
  const form = h("form.chat-line", { onsubmit: submit }, input, h("button", null, "Send"));
  let last = "";

  function setOpen(open) {
    const opening = open && panel.hidden;
    panel.hidden = !open;
    if (opening) cards.scrollTop = cards.scrollHeight;
    if (!open) list.close();
  }

  function refresh() {
    const kept = speakerOf(game);
    const all = roster(game);
    fill(speaker, all.map(({ id, name }) => option(id, name)), option("", "Nobody: use no sheets")).value = kept?.id ?? "";
    speaking.hidden = !all.length;
    input.placeholder = kept ? `Roll as ${kept.name}, or type help` : "Type a roll, or help";
  }

  function complain(error, party) {
    const blamed = party[error.field?.match(/^characters\.(\d+)/)?.[1]];
    const mend = (line) => () => {
      input.value = line;
      fill(trouble);
      input.focus();
    };
    const offers = error.suggestions?.length > 0 && h("div.actions", null, "Try", error.suggestions.map((line) => button(line, mend(line))));
    fill(trouble, warning({ message: blamed ? `${blamed.name}: ${error.message}` : error.message }), offers);
  }

  function show(result, party) {
    const change = ({ index, document }) => {
      const { id, document: from } = party[index];
      return { id, from, character: { document, sheet: JSON.parse(document).sheet } };
    };
    const again = ({ text }) => {
      const now = party.map(({ id }) => findKept(game, id));
      const gone = party.find((_, at) => !now[at]);
      if (!gone) return play(text, now);
      fill(trouble, warning({ message: `${gone.name} is no longer kept. Type the line again.` }));
      return false;
    };
    const card = drawCard(result.card, again, { open: result.operation === null });
    // A button counts on what its line has paid, so it goes if that is not on the sheet.
    const unpaid = () => result.characters.some(({ index, document }) => party[index] && findKept(game, party[index].id)?.document !== document);
    const check = (undone) => {
      if (unpaid()) card.querySelector(".chat-buttons")?.remove();
      card.toggleAttribute("data-undone", Boolean(undone));
    };
    const own = result.characters.filter(({ index }) => party[index]);
    const offer = ({ document }) => {
      const { sheet } = JSON.parse(document);
      const keeper = button(`Keep ${sheet.name}`, () => keeper.replaceWith(offerToKeep(game, [{ document, sheet }])), { "data-once": true });
      return keeper;
    };
    card.append(saveChanges(game, own.map(change), check), ...result.characters.filter((each) => !own.includes(each)).map(offer));
    check();
    cards.append(card);
    if (cards.children.length > MOST_CARDS) cards.firstChild.remove();
    setOpen(true);
    cards.scrollTop = card.offsetTop;
    return card;
  }

  /** Resolves to whether the line was played. */
  async function play(text, party) {
    if (form.ariaBusy) return false;
    const pressed = cards.contains(document.activeElement);
    form.ariaBusy = true;
    fill(trouble);
    try {
      const card = show(await call(roll, { game: game.name, text, characters: documents(party) }), party);
      if (pressed) Object.assign(card, { tabIndex: -1 }).focus({ preventScroll: true });
      return true;
    } catch (error) {
      setOpen(true);
      complain(error, party);
      return false;
    } finally {
      form.ariaBusy = null;
    }
  }

  async function submit(event) {
    event.preventDefault();
    const text = input.value;
    list.close();
    if (!text.trim()) return setOpen(true);
    if (!(await play(text, partyFor(game, speakerOf(game), text)))) return;
    last = text;
    if (input.value === text) input.value = "";
  }

  function invite() {
    const opening = panel.hidden;
    setOpen(true);
    if (opening && !cards.firstChild) list.update();
  }

  input.addEventListener("focus", invite);
  input.addEventListener("click", invite);
  input.addEventListener("input", () => {
    setOpen(true);
    fill(trouble);
    if (input.value || !cards.firstChild) list.update();
    else list.close();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" || event.defaultPrevented || input.value) return;
    event.preventDefault();
    input.value = last;
  });
  speaker.addEventListener("change", () => {
    speakAs(game, speaker.value);
    refresh();
  });
  return { game, nodes: [panel, form], input, refresh, setOpen };
}

addEventListener("featroll:view", ({ detail: { game } }) => {
  if (!chats.has(game.name)) chats.set(game.name, chatOf(game));
  if (current?.game !== game) fill(dock, (current = chats.get(game.name)).nodes).hidden = false;
  current.refresh();
});
for (const name of ["featroll:roster", "storage"]) addEventListener(name, () => current?.refresh());

// The panel lies over the page, so it gets out of the way as soon as the page is used.
for (const name of ["pointerdown", "focusin"]) {
  addEventListener(name, ({ target }) => target instanceof Node && !dock.contains(target) && current?.setOpen(false));
}
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !current) return;
  if (event.key === "Escape" && dock.contains(event.target)) {
    current.input.focus();
    current.setOpen(false);
  } else if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.closest("input, textarea, select, dialog")) {
    event.preventDefault();
    current.input.focus();
  }
});
