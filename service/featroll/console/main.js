// The page around the views: the address bar's `#/game/view/detail`, the tabs and the settings.

import { playBy } from "./api.js";
import { button, fill, h, option, warning } from "./dom.js";
import { apiKey, setKey } from "./key.js";
import { ignoreDoublePresses } from "./presses.js";
import { loadService } from "./schema.js";
import { recall, remember } from "./storage.js";
import { inOrder, viewsOf } from "./views/index.js";

const main = document.getElementById("view");
const tabs = document.getElementById("views");

/** On a phone there is room only for the words that tell one game from another. */
const shortTitle = (game) => game.title.replace(/^Marvel Super Heroes\W+/, "");

function start(service) {
  const { games, houseRules } = service;
  const gameBox = h(
    "select",
    null,
    inOrder(games).map((game) => option(game.name, shortTitle(game))),
  );
  const houseBox = h(
    "select",
    null,
    option("", "Server's default"),
    houseRules.map((name) => option(name, name)),
  );
  const forgetKey = button("Forget API key", () => setKey(null), { hidden: !apiKey() });
  let viewName;

  function draw() {
    const [, gameName, wanted, detail] = location.hash.split("/");
    const named = (name) => games.find((each) => each.name === name);
    const game = named(gameName) ?? named(recall("game")) ?? inOrder(games)[0];
    const views = viewsOf(game);
    const view = views.find(({ name }) => name === wanted) ?? views[0];
    const tab = ({ name, title }) =>
      h("a", { href: `#/${game.name}/${name}`, "aria-current": name === view.name && "page" }, title);
    const hadFocus = tabs.contains(document.activeElement) || main.contains(document.activeElement);
    viewName = view === views[0] ? "" : view.name;
    remember("game", (gameBox.value = game.name));
    document.title = `${view.title} · ${game.title} · featroll`;
    fill(tabs, views.map(tab));
    const current = tabs.querySelector("[aria-current]");
    tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;
    fill(main, h("h1.unseen", null, `${game.title}: ${view.title}`), view.draw(game, detail));
    if (hadFocus) main.focus({ preventScroll: true });
    dispatchEvent(new CustomEvent("featroll:view", { detail: { game, service } }));
  }

  if (houseRules.includes(recall("houseRules"))) playBy((houseBox.value = recall("houseRules")));
  houseBox.addEventListener("change", () => {
    playBy(houseBox.value);
    remember("houseRules", houseBox.value);
    draw();
  });
  gameBox.addEventListener("change", () => (location.hash = `#/${gameBox.value}/${viewName}`));
  addEventListener("featroll:key", () => (forgetKey.hidden = !apiKey()));
  addEventListener("featroll:redraw", draw);
  addEventListener("storage", ({ key }) => {
    for (const game of games.filter(({ name }) => key === null || key === `featroll.characters.${name}`)) {
      dispatchEvent(new CustomEvent("featroll:roster", { detail: { game } }));
    }
  });
  ignoreDoublePresses();
  addEventListener("hashchange", () => {
    draw();
    scrollTo(0, 0);
  });
  const setting = (title, box) => {
    box.ariaLabel = title;
    return h("label", null, h("span.label", null, title), box);
  };
  const house = houseRules.length > 0 && setting("House rules", houseBox);
  fill(document.getElementById("settings"), setting("Game", gameBox), house);
  document.querySelector("footer").append(forgetKey);
  draw();
}

loadService().then(start, (error) =>
  fill(
    main,
    warning(error),
    button("Try again", () => location.reload()),
  ),
);
