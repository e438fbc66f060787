// The parts of Foundry's client that the module uses, as v13 or v14 (`?v=14`). None of this is Foundry's code.
// Each guise lacks the other's names, so that a call meant for the wrong version fails.
// Each tab is one user's client (`&user=gm`), and all are sent every change to the world, as in Foundry.

const generation = Number(new URLSearchParams(location.search).get("v"));
const [PUBLIC, GM, BLIND, SELF] = ["public", "gm", "blind", "self"].map((mode) => generation < 14 ? `${mode}roll` : mode);
const modeKey = generation < 14 ? "core.rollMode" : "core.messageMode";

const hooks = {};
const registered = { [modeKey]: { scope: "client", default: PUBLIC } };
const stored = { world: {}, client: {} };
const users = Object.fromEntries(["gm", "ann", "bob"].map((id) => [id, { id, isGM: id === "gm", active: true, query }]));
const host = { faces: [], rolled: [], messages: [], received: [], walls: [], stored, modeKey };
const documents = new Map();
const socket = new BroadcastChannel("world");
const answers = new Map();
const randomID = () => Math.random().toString(36).slice(2).padEnd(16, "0");
const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const getProperty = (object, path) => path.split(".").reduce((held, key) => held?.[key], object);
const scene = { grid: { size: 100, distance: 5, units: "ft" }, dimensions: { width: 6000, height: 6000 } };

const listen = (name, listener) => (hooks[name] ??= []).push(listener);
const fire = (name, ...values) => (hooks[name] ?? []).every((listener) => listener(...values) !== false);
const item = (html) => Object.assign(document.createElement("li"), { innerHTML: html });

class Roll {
  constructor(formula) {
    this.formula = formula;
  }

  async evaluate({ allowInteractive = true } = {}) {
    const [count, sides] = this.formula.split("d").map(Number);
    const results = Array.from({ length: count }, () => ({ result: host.faces.shift() ?? host.die?.(sides), active: true }));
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
    return send("createMessage", { id: randomID(), whisper: [], rolls: [], flags: {}, ...data, author: game.user.id });
  }

  async update(changes) {
    if (!this.isAuthor && !game.user.isGM) throw new Error("You lack permission to update this message");
    send("updateMessage", this.id, changes);
  }

  async delete() {
    send("deleteMessage", this.id);
  }

  get isAuthor() {
    return this.author === game.user;
  }

  // Everyone sees that a private roll was made. A whisper with no roll is shown to its author, even if blind.
  get visible() {
    const mine = this.isAuthor;
    return !this.whisper.length || this.rolls.length > 0 || mine || this.whisper.includes(game.user.id);
  }

  get isContentVisible() {
    if (!this.rolls.length || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
}

// An update is merged into what is there. A dot in a key is a path, and an array is replaced whole.
function merge(target, changes) {
  for (const [path, value] of Object.entries(changes)) {
    const [key, ...rest] = path.split(".");
    if (rest.length) merge((target[key] ??= {}), { [rest.join(".")]: value });
    else if (value?.constructor === Object && target[key]?.constructor === Object) merge(target[key], value);
    else target[key] = value;
  }
}

const messageOf = (id) => host.messages.find((message) => message.id === id);
const world = {
  createMessage(data) {
    const message = Object.assign(new ChatMessage(), data, { author: users[data.author] });
    host.messages.push(message);
    if (message.visible) document.querySelector("#chat-log").append(rendered(message));
    return message;
  },
  // It is drawn whether or not it is visible.
  updateMessage(id, changes) {
    merge(messageOf(id), changes);
    const [old, html] = [document.getElementById(id), rendered(messageOf(id))];
    if (old) old.replaceWith(html);
    else document.querySelector("#chat-log").append(html);
  },
  deleteMessage(id) {
    host.messages.splice(host.messages.indexOf(messageOf(id)), 1);
    document.getElementById(id)?.remove();
  },
  createToken,
  update(uuid, changes) {
    merge(documents.get(uuid), changes);
    fire(`update${documents.get(uuid).documentName}`);
  },
  deleteToken(uuid) {
    documents.delete(uuid);
    fire("deleteToken");
  },
  async query(user, id, name, data) {
    if (user === game.user.id) send("answer", id, await CONFIG.queries[name](data, {}));
  },
  answer: (id, result) => answers.get(id)?.(result),
};

function send(...message) {
  socket.postMessage(overTheWire(message));
  const [name, ...values] = overTheWire(message);
  return world[name](...values);
}

socket.onmessage = ({ data: [name, ...values] }) => {
  if (name.endsWith("Message") || name === "answer") host.received.push(JSON.stringify(values));
  world[name](...values);
};

function query(name, data) {
  const id = randomID();
  return new Promise((resolve) => {
    answers.set(id, resolve);
    send("query", this.id, id, name, data);
  });
}

function renderLog() {
  document.querySelector("#chat-log").replaceChildren(...host.messages.filter(({ visible }) => visible).map(rendered));
}

function rendered(message) {
  const html = Object.assign(item(message.isContentVisible || !message.rolls.length ? message.content : "???"), { id: message.id });
  enrich(html);
  fire("renderChatMessageHTML", message, html, {});
  return html;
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
  set: (namespace, key, value, id = `${namespace}.${key}`) => void (scopeOf(id)[id] = overTheWire(value)),
};

host.become = (id) => {
  game.user = users[id];
  renderLog();
};
host.chooseMode = (mode) => settings.set(...modeKey.split("."), generation < 14 ? `${mode}roll` : mode);
host.select = (actors) => {
  canvas.tokens.controlled = actors.map(place);
};
host.target = (actors) => {
  game.user.targets = new Set(actors.map(place));
};

host.token = (name) => [...documents.values()].findLast((each) => each.actor && each.name === name);

function place(data) {
  return send("createToken", `Scene.0000000000000000.Token.${randomID()}`, data);
}

// A token for an actor. `owner`, `observer` and `token` stand for its ownership and its token's own fields.
function createToken(uuid, { owner, observer, token: own, ...data }) {
  const actor = {
    ...data,
    uuid: `${uuid}.Actor.0000000000000000`,
    documentName: "Actor",
    statuses: [],
    hasPlayerOwner: Boolean(owner),
    testUserPermission: (user, level) => user.isGM || user.id === owner || (level === "OBSERVER" && user.id === observer),
    get isOwner() {
      return this.testUserPermission(game.user, "OWNER");
    },
    update,
    async toggleStatusEffect(id, { active }) {
      if (!effects.some((effect) => effect.id === id)) throw new Error(`Invalid status ID "${id}"`);
      await this.update({ statuses: [...this.statuses.filter((other) => other !== id), ...(active ? [id] : [])] });
    },
  };
  const token = {
    ...{ name: `${actor.name}'s token`, disposition: -1, x: 0, y: 0, elevation: 0, hidden: false, ...own },
    ...{ uuid, actor, parent: scene, documentName: "Token", update },
    get isOwner() {
      return actor.isOwner;
    },
    toObject: () => ({ x: token.x, y: token.y, elevation: token.elevation, hidden: token.hidden }),
    getSize: () => ({ width: scene.grid.size, height: scene.grid.size }),
    getCenterPoint: ({ x, y, elevation } = token) => ({ x: x + scene.grid.size / 2, y: y + scene.grid.size / 2, elevation }),
    async move(to) {
      if (crossesWall(token.getCenterPoint(), token.getCenterPoint(to))) return false;
      await token.update(to);
      return true;
    },
    delete: async () => send("deleteToken", uuid),
  };
  documents.set(uuid, token).set(actor.uuid, actor);
  return { actor, document: token };
}

async function update(changes) {
  if (!this.isOwner) throw new Error(`You lack permission to update ${this.name}`);
  send("update", this.uuid, changes);
}

// Each wall runs from north to south, as `{x, top, bottom}`.
function crossesWall(from, to) {
  return host.walls.some(({ x, top, bottom }) => {
    const share = (x - from.x) / (to.x - from.x);
    const y = from.y + share * (to.y - from.y);
    return share > 0 && share < 1 && y >= top && y <= bottom;
  });
}

document.querySelector("#chat-message").addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter") return;
  const paragraph = Object.assign(document.createElement("p"), { textContent: target.value });
  const message = generation < 14 ? target.value.trim() : paragraph.outerHTML;
  if (fire("chatMessage", {}, message, { user: game.user.id })) ChatMessage.create({ content: message });
});

const manifest = await (await fetch("modules/featroll/module.json")).json();
const modes = Object.fromEntries([PUBLIC, GM, BLIND, SELF, "ic"].map((mode) => [mode, { label: mode }]));
const effects = ["dead", "unconscious", "stun", "prone", "restrain", "fly", "blind", "bleeding"].map((id) => ({ id }));
Object.assign(window, {
  Roll,
  ChatMessage,
  Hooks: { on: listen, once: listen },
  CONFIG: {
    sounds: { dice: "dice.wav" },
    ChatMessage: generation < 14 ? {} : { modes },
    queries: {},
    statusEffects: generation < 14 ? effects : Object.fromEntries(effects.map((effect) => [effect.id, effect])),
    Canvas: { polygonBackends: { sight: { testCollision: (from, to, { type, mode }) => type === "sight" && mode === "any" && crossesWall(from, to) } } },
  },
  canvas: { scene, tokens: { controlled: [] } },
  CONST: { TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 } },
  foundry: { utils: { randomID, getProperty, fromUuidSync: (uuid) => documents.get(uuid) ?? null } },
  game: {
    release: { generation },
    system: { id: "worldbuilding", title: "Simple World-Building" },
    world: { id: "world" },
    user: users[new URLSearchParams(location.search).get("user") ?? "ann"],
    users: { get: (id) => users[id], activeGM: users.gm },
    settings,
    messages: { contents: host.messages },
    modules: new Map([[manifest.id, { flags: manifest.flags ?? {} }]]),
  },
  ui: { notifications: { error: (html) => document.querySelector("#notifications").append(item(html)), info() {} } },
});
for (const path of manifest.styles) {
  const href = `modules/${manifest.id}/${path}`;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}
for (const path of manifest.esmodules) await import(`./modules/${manifest.id}/${path}`);
fire("init");
window.host = host;
