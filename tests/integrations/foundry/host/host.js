// The parts of Foundry's client that the module uses, as v13 or v14 (`?v=14`). None of this is Foundry's code.
// Each guise lacks the other's names, so that a call meant for the wrong version fails.

const generation = Number(new URLSearchParams(location.search).get("v"));
const [PUBLIC, GM, BLIND, SELF] = ["public", "gm", "blind", "self"].map((mode) => generation < 14 ? `${mode}roll` : mode);
const modeKey = generation < 14 ? "core.rollMode" : "core.messageMode";

const hooks = {};
const registered = { [modeKey]: { scope: "client", default: PUBLIC } };
const stored = { world: {}, client: {} };
const users = { gm: { id: "gm", isGM: true }, ann: { id: "ann", isGM: false }, bob: { id: "bob", isGM: false } };
const host = { faces: [], rolled: [], messages: [], stored, modeKey };

const listen = (name, listener) => (hooks[name] ??= []).push(listener);
const fire = (name, ...values) => (hooks[name] ?? []).every((listener) => listener(...values) !== false);
const item = (html) => Object.assign(document.createElement("li"), { innerHTML: html });

class Roll {
  constructor(formula) {
    this.formula = formula;
  }

  async evaluate({ allowInteractive = true } = {}) {
    const results = host.faces.splice(0, parseInt(this.formula)).map((result) => ({ result, active: true }));
    host.rolled.push({ formula: this.formula, allowInteractive });
    return Object.assign(this, { dice: [{ results }], total: results.reduce((sum, die) => sum + die.result, 0) });
  }
}

class ChatMessage {
  static getSpeaker({ token, actor }) {
    return { alias: (token ?? actor)?.name ?? game.user.id };
  }

  static [generation < 14 ? "applyRollMode" : "applyMode"](data, mode) {
    const whisper = { [GM]: ["gm"], [BLIND]: ["gm"], [SELF]: [game.user.id] }[mode] ?? [];
    return Object.assign(data, { whisper, blind: mode === BLIND });
  }

  static async create(data) {
    const message = Object.assign(new ChatMessage(), { whisper: [], rolls: [], author: game.user.id }, data);
    host.messages.push(message);
    renderLog();
    return message;
  }

  // Everyone sees that a private roll was made. A whisper with no roll is shown to its author, even if blind.
  get visible() {
    const mine = this.author === game.user.id;
    return !this.whisper.length || this.rolls.length > 0 || mine || this.whisper.includes(game.user.id);
  }

  get isContentVisible() {
    if (!this.rolls.length || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.user.id) || (this.author === game.user.id && !this.blind);
  }
}

function renderLog() {
  const shown = host.messages.filter((message) => message.visible).map((message) => {
    const html = item(message.isContentVisible ? message.content : "???");
    enrich(html);
    fire("renderChatMessageHTML", message, html, {});
    return html;
  });
  document.querySelector("#chat-log").replaceChildren(...shown);
}

function enrich(html) {
  const walker = document.createTreeWalker(html, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter(({ data }) => /\[\[.*?]]|[@&]\w+\[.*?]|https?:\/\/\S|www\.\S/i.test(data))) {
    node.replaceWith(Object.assign(document.createElement("a"), { textContent: "enriched" }));
  }
}

function scopeOf(id) {
  if (!registered[id]) throw new Error(`"${id}" is not a registered game setting`);
  return stored[registered[id].scope];
}

const settings = {
  register: (namespace, key, config) => (registered[`${namespace}.${key}`] = config),
  get: (namespace, key, id = `${namespace}.${key}`) => scopeOf(id)[id] ?? registered[id].default,
  set: (namespace, key, value, id = `${namespace}.${key}`) => void (scopeOf(id)[id] = value),
};

host.become = (id) => {
  game.user = users[id];
  renderLog();
};
host.chooseMode = (mode) => settings.set(...modeKey.split("."), generation < 14 ? `${mode}roll` : mode);
host.select = (actors) => {
  canvas.tokens.controlled = actors.map((actor) => ({ actor, document: { name: `${actor.name}'s token` } }));
};

document.querySelector("#chat-message").addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter") return;
  const paragraph = Object.assign(document.createElement("p"), { textContent: target.value });
  const message = generation < 14 ? target.value.trim() : paragraph.outerHTML;
  if (fire("chatMessage", {}, message, { user: game.user.id })) ChatMessage.create({ content: message });
});

const manifest = await (await fetch("modules/featroll/module.json")).json();
const modes = Object.fromEntries([PUBLIC, GM, BLIND, SELF, "ic"].map((mode) => [mode, { label: mode }]));
Object.assign(window, {
  Roll,
  ChatMessage,
  Hooks: { on: listen, once: listen },
  CONFIG: { sounds: { dice: "dice.wav" }, ChatMessage: generation < 14 ? {} : { modes } },
  canvas: { tokens: { controlled: [] } },
  game: { release: { generation }, user: users.ann, settings, modules: new Map([[manifest.id, {}]]) },
  ui: { notifications: { error: (html) => document.querySelector("#notifications").append(item(html)) } },
});
for (const path of manifest.styles) {
  const href = `modules/${manifest.id}/${path}`;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}
for (const path of manifest.esmodules) await import(`./modules/${manifest.id}/${path}`);
fire("init");
window.host = host;
