// Asking the Judge for the phrase that keeps their characters and the fight from the players.

import { button, fill, h } from "../../console/dom.js";
import { room, sealedParts, watch } from "../room.js";
import { saveLock } from "../saving.js";
import { newSecret, unseal } from "../sealing.js";
import { secrets, setPhrases } from "../secrets.js";
import { check, field, oneAtATime, twice } from "./controls.js";

const SHORTEST = 12;
const WHY = `Every player's browser gets all that this room holds, so your characters and fights are encrypted under a
  phrase. Choose a few words that the players will not guess, and write them down: nothing else can open what they seal.`;

const hasLock = () => Boolean(room.lock) && !room.lock.fault;
const anyLocked = () => room.fight?.locked === true || room.tokens.some(({ character }) => character?.locked);

export function phraseView() {
  const { run, trouble } = oneAtATime();
  const node = h("div.phrase");
  const box = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const lasting = h("input", { type: "checkbox", checked: true });

  async function use(phrase) {
    await setPhrases([...secrets.phrases, phrase], lasting.checked);
    box.value = "";
  }

  async function choose() {
    const phrase = box.value.trim();
    if (phrase.length < SHORTEST) throw new Error(`Type a phrase of at least ${SHORTEST} characters.`);
    await saveLock(newSecret(phrase));
    await use(phrase);
  }

  async function enter() {
    const phrase = box.value.trim();
    const opens = (await Promise.all(sealedParts().map((part) => unseal(part, [phrase])))).some(Boolean);
    if (!opens) throw new Error("That phrase opens nothing here.");
    await use(phrase);
  }

  function draw() {
    if (!room.isJudge || (room.secret && !anyLocked())) return fill(node);
    const onsubmit = (event) => {
      event.preventDefault();
      run(hasLock() ? enter : choose);
    };
    const warning = "The phrase typed above will be the room's. What the old one sealed stays shut until you enter that.";
    const form = h(
      "form.stack",
      { onsubmit },
      h("p.quiet", null, !hasLock() ? WHY : room.secret ? "Some of this scene was sealed under another phrase." : "Enter this room's phrase, to open your characters and run fights."),
      h("div.line", null, field("Phrase", box), h("button.primary", null, hasLock() ? "Open" : "Use it")),
      check("Remember it on this device", lasting),
      hasLock() && !room.secret && h("div.actions", null, twice("Start afresh", warning, () => run(choose))),
      trouble,
    );
    fill(node, h("details.panel", { open: !room.secret }, h("summary", null, "The Judge's phrase"), form));
  }

  watch(() => [room.isJudge, hasLock(), Boolean(room.secret), anyLocked()], draw);
  return node;
}

export function forgetPhrase() {
  const forget = button("Forget the phrase", () => setPhrases([], false));
  watch(
    () => Boolean(room.secret),
    () => (forget.hidden = !room.secret),
  );
  return forget;
}
