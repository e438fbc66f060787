// The popover: the theme, the room's game and the tabs.

import { playBy, request } from "../console/api.js";
import { button, fill, h, option, warning } from "../console/dom.js";
import { apiKey, setKey } from "../console/key.js";
import OBR from "./generated/sdk.js";
import { openLog } from "./log.js";
import { enterRoom, findToken, mayPlay, room, watch } from "./room.js";
import { saveSettings } from "./saving.js";
import { characterView } from "./views/character.js";
import { oneAtATime } from "./views/controls.js";
import { fightView } from "./views/fight.js";
import { forgetPhrase, phraseView } from "./views/phrase.js";
import { rollView } from "./views/roll.js";

const main = document.getElementById("view");

const darkRules = [...document.styleSheets]
  .flatMap((sheet) => [...sheet.cssRules])
  .filter((rule) => rule.media?.mediaText === "(prefers-color-scheme: dark)");

/** The console's dark colors follow the system. Here they follow Owlbear's theme. */
function wear({ mode }) {
  for (const rule of darkRules) rule.media.mediaText = mode === "DARK" ? "all" : "not all";
  document.documentElement.style.colorScheme = mode.toLowerCase();
}

/** The game and the house rules, which the Judge sets for the whole room. */
function settings({ systems, houseRules }, run) {
  const node = h("div.room");
  const choice = (title, name, options) => {
    const chosen = room.settings[name] ?? "";
    const change = async () => {
      const changed = { ...room.settings, [name]: box.value || undefined };
      if (!(await run(() => saveSettings(changed)))) box.value = chosen;
    };
    const unknown = !options.some(([value]) => value === chosen) && option(chosen, `${chosen} (not on this server)`);
    const all = options.map(([value, text]) => option(value, text));
    const box = h("select", { "aria-label": title, disabled: !room.isJudge, onchange: change }, all, unknown);
    box.value = chosen;
    return box;
  };
  const games = systems.map(({ name, title }) => [name, title.replace(/^(Marvel Super Heroes|The)\W+/, "")]);
  const rules = [["", "Server's default"], ...houseRules.map((name) => [name, name])];
  watch(
    () => [room.settings, room.isJudge],
    () => {
      const { houseRules: chosen, fault } = room.settings;
      playBy(chosen);
      const house = (houseRules.length > 0 || Boolean(chosen)) && choice("House rules", "houseRules", rules);
      fill(node, choice("Game", "game", games), house, fault && warning({ message: fault }));
    },
  );
  return node;
}

function drawPage(index) {
  const { run, trouble } = oneAtATime();
  const roomSettings = settings(index, run);
  const character = characterView(index.systems);
  const offer = (document) => {
    show("Character");
    character.read(document);
  };
  const views = { Roll: rollView(offer), Character: character.node, Fight: fightView() };
  const tabs = Object.fromEntries(Object.keys(views).map((name) => [name, button(name, () => show(name))]));

  function show(wanted) {
    for (const name of Object.keys(views)) {
      views[name].hidden = name !== wanted;
      tabs[name].ariaCurrent = name === wanted ? "page" : null;
    }
  }

  const decider = () => findToken(room.fight?.waitingFor);
  const myTurn = () => decider()?.character?.forPlayers === !room.isJudge && mayPlay(decider());
  watch(myTurn, () => tabs.Fight.toggleAttribute("data-waiting", myTurn()));
  const forgetKey = button("Forget API key", () => setKey(null), { hidden: !apiKey() });
  addEventListener("featroll:key", () => (forgetKey.hidden = !apiKey()));
  fill(document.getElementById("top"), h("nav", { "aria-label": "Views" }, Object.values(tabs)), roomSettings);
  fill(main, trouble, phraseView(), Object.values(views), h("div.actions.forget", null, forgetKey, forgetPhrase()));
  show(room.fight ? "Fight" : "Roll");
}

async function connect() {
  try {
    const index = await request("/");
    // The index needs no key. Ask for one now, and not at every letter that is typed.
    await request("/v1/chat/suggest", { game: index.systems[0].name, text: "help", limit: 1 });
    drawPage(index);
  } catch (error) {
    fill(main, h("div.stack", null, warning(error), button("Try again", connect)));
  }
}

async function start() {
  await enterRoom();
  openLog();
  OBR.theme.onChange(wear);
  wear(await OBR.theme.getTheme());
  await connect();
}

if (OBR.isAvailable) start().catch((error) => fill(main, warning(error.error ?? error)));
else {
  const manifest = h("code", null, new URL("manifest.json", location.href).href);
  fill(main, h("p", null, "This page runs inside Owlbear Rodeo. Add it there as a custom extension, with ", manifest));
}
