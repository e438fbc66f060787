// Rolling a line, and everyone's cards.

import { drawCard } from "../../console/chat/card.js";
import { button, fill, h, option } from "../../console/dom.js";
import { amend, logEntries, onLog, shareCard } from "../log.js";
import { roll } from "../rolling.js";
import { findToken, hasCharacter, mayPlay, nameOf, room, selectedTokens, watch } from "../room.js";
import { check, field, modifier, oneAtATime } from "./controls.js";
import { picker } from "./picker.js";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

const playable = (tokens) => tokens.filter((token) => hasCharacter(token) && mayPlay(token));

/** `offer(document)` is called to keep a character that a line has made. */
export function rollView(offer) {
  const { run, trouble } = oneAtATime();
  const speaker = h("select");
  const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go" };
  const box = h("input", { "aria-label": "Line", placeholder: "Type a roll, or pick below", ...typing });
  const shift = modifier();
  const secret = h("input", { type: "checkbox" });
  const secretField = check("Secret", secret);
  const picks = picker((text) => write(`${text} `));
  const clear = button("Clear", () => write("", 0));
  let lastTyped = "";
  let isShown = false;

  function roller() {
    const first = findToken(speaker.value);
    const game = first?.character?.game ?? room.settings.game;
    const others = playable(selectedTokens()).filter((token) => token !== first && token.character.game === game);
    return { game, tokenIds: first ? [first, ...others].map(({ id }) => id) : [], secret: room.isJudge && secret.checked };
  }

  /** The modifier goes first, since a line may end in a label. */
  function line() {
    return shift.value ? `${shift.value > 0 ? "+" : ""}${shift.value} ${box.value}` : box.value;
  }

  // A fight changes its characters at every move, which need not trouble the service while this tab is hidden.
  function suggestNext() {
    if (!isShown) return;
    clear.hidden = !line();
    picks.show(roller(), box.value, line());
  }

  function write(text, shiftBy = shift.value) {
    box.value = text;
    box.scrollLeft = box.scrollWidth;
    shift.set(shiftBy);
    suggestNext();
  }

  async function submit(event) {
    event.preventDefault();
    const typed = box.value;
    if (!typed.trim()) return box.focus();
    if (!(await run(() => roll(roller(), line().trim())))) return;
    lastTyped = typed;
    if (box.value === typed) write("", 0);
  }

  function listSpeakers() {
    const chosen = speaker.value;
    const tokens = playable(room.tokens).sort((one, other) => nameOf(one).localeCompare(nameOf(other)));
    fill(
      speaker,
      option("", "No character"),
      tokens.map((token) => option(token.id, nameOf(token))),
    );
    speaker.value = tokens.some(({ id }) => id === chosen) ? chosen : "";
  }

  const selected = () => playable(selectedTokens()).map(({ id }) => id);
  watch(() => playable(room.tokens).map((token) => [token.id, nameOf(token)]), listSpeakers);
  // Selecting nothing keeps the speaker, so a player picks their token once.
  watch(selected, () => (speaker.value = selected()[0] ?? speaker.value));
  watch(() => [roller(), findToken(speaker.value)?.character, room.fight?.id, room.fight?.document, room.fight?.views, room.settings], suggestNext);
  watch(
    () => room.isJudge,
    () => (secretField.hidden = !room.isJudge),
  );
  box.addEventListener("keydown", ({ key }) => key === "ArrowUp" && !box.value && write(lastTyped));

  const form = h(
    "form.roller",
    { onsubmit: submit, oninput: suggestNext },
    field("Roll as", speaker),
    h("div.line", null, box, h("button.primary", null, "Roll")),
    h("div.actions", null, shift.node, secretField, clear),
    picks.forecast,
    picks.choices,
  );
  new ResizeObserver(() => {
    const wasShown = isShown;
    isShown = form.offsetWidth > 0;
    if (!wasShown) suggestNext();
  }).observe(form);
  return h("div.stack", null, form, trouble, cards(run, offer));
}

function cards(run, offer) {
  const list = h("div.cards", { role: "log", "aria-label": "Rolls" });
  const drawn = new Map();

  function drawEntry({ id, by, time, card, roller, isHelp, made }) {
    const press = ({ text }) =>
      run(async () => {
        await roll(roller, text);
        amend(id, { card: { ...card, buttons: [] } });
      });
    const share = !isHelp && button("Show everyone", () => run(() => shareCard(id, card)));
    return h(
      "div.entry",
      null,
      h("p.byline", null, h("b", null, by), h("time", null, CLOCK.format(time))),
      drawCard(card, press, { open: isHelp }),
      roller && h("p.unshared", null, "Only you can see this.", share),
      made && button("Put this character on a token", () => offer(made)),
    );
  }

  // Cards that are drawn stay as they are, so that one which is unfolded or focused is not disturbed.
  function draw() {
    const entries = logEntries().filter(({ card }) => card);
    let older = null;
    for (const entry of entries) {
      if (!drawn.has(entry.id)) drawn.set(entry.id, list.insertBefore(drawEntry(entry), older));
      older = drawn.get(entry.id);
      older.toggleAttribute("data-unshared", entry.unshared === true);
    }
    for (const [id, node] of drawn) {
      if (entries.some((entry) => entry.id === id)) continue;
      node.remove();
      drawn.delete(id);
    }
  }

  onLog(draw);
  draw();
  return list;
}
