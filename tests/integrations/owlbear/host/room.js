// The room that every window shares. Messages that begin with OBR_ are the SDK's, and the others are the tests'.

const players = new Map();
const room = { ready: true, items: [], scene: {}, metadata: {}, broadcasts: [], refused: [], limited: {} };
const grid = { dpi: 150, scale: { raw: "5ft", parsed: { multiplier: 5, unit: "ft", digits: 0 } } };
let permissions = ["CHARACTER_UPDATE"];
let connections = 0;
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

function tell(id, data, to = () => true) {
  for (const [port, player] of players) if (to(player)) port.postMessage({ id, data });
}

function others(me) {
  return [...players.values()].filter((player) => player !== me);
}

function tellParty() {
  for (const [port, me] of players) port.postMessage({ id: "OBR_PARTY_EVENT_CHANGE", data: { players: others(me) } });
}

function mayUpdate({ layer, createdUserId }, me) {
  const isAnothers = permissions.includes("CHARACTER_OWNER_ONLY") && createdUserId !== me.id;
  return me.role === "GM" || (permissions.includes(`${layer}_UPDATE`) && !isAnothers);
}

function scene() {
  if (!room.ready) throw new Error("No scene found");
  return room;
}

function setItems(items) {
  room.items = overTheWire(items);
  tell("OBR_SCENE_ITEMS_EVENT_CHANGE", { items: room.items });
}

const answers = {
  join(player, _, port) {
    players.set(port, { ...player, metadata: {}, connectionId: `connection-${connections++}` });
    tellParty();
  },
  leave(_, __, port) {
    players.delete(port);
    tellParty();
  },
  permit: (given) => tell("OBR_ROOM_PERMISSIONS_EVENT_CHANGE", { permissions: (permissions = given) }),
  measure: (parsed) => void Object.assign(grid.scale.parsed, parsed),
  // The next so many calls of each kind fail.
  limit: (counts) => void (room.limited = counts),
  select(selection, me) {
    tell("OBR_PLAYER_EVENT_CHANGE", { player: Object.assign(me, { selection }) }, (player) => player === me);
  },
  place: (items) => setItems([...room.items.filter(({ id }) => !items.some((item) => item.id === id)), ...items]),
  setReady: (ready) => tell("OBR_SCENE_EVENT_READY_CHANGE", { ready: (room.ready = ready) }),
  refuse: (ids) => void (room.refused = ids),
  look: () => room,

  OBR_PLAYER_GET_ROLE: (_, me) => me,
  OBR_PLAYER_GET_NAME: (_, me) => me,
  OBR_PLAYER_GET_SELECTION: (_, me) => me,
  OBR_PLAYER_GET_METADATA: (_, me) => me,
  OBR_PLAYER_GET_CONNECTION_ID: (_, me) => me,
  OBR_PLAYER_SET_METADATA({ update }, me) {
    Object.assign(me.metadata, update);
    tell("OBR_PLAYER_EVENT_CHANGE", { player: me }, (player) => player === me);
    tellParty();
  },
  OBR_ROOM_GET_PERMISSIONS: () => ({ permissions }),
  OBR_SCENE_GRID_GET_DPI: () => scene() && grid,
  OBR_SCENE_GRID_GET_SCALE: () => scene() && grid.scale,
  OBR_PARTY_GET_PLAYERS: (_, me) => ({ players: others(me) }),
  OBR_ROOM_GET_METADATA: () => ({ metadata: room.metadata }),
  OBR_ROOM_SET_METADATA({ update }) {
    room.metadata = overTheWire({ ...room.metadata, ...update });
    tell("OBR_ROOM_METADATA_EVENT_CHANGE", { metadata: room.metadata });
  },
  OBR_SCENE_IS_READY: () => ({ ready: room.ready }),
  OBR_SCENE_GET_METADATA: () => ({ metadata: scene().scene }),
  OBR_SCENE_SET_METADATA({ update }, me) {
    room.writers = [...new Set([...(room.writers ?? []), me.name])];
    room.scene = overTheWire({ ...scene().scene, ...update });
    tell("OBR_SCENE_METADATA_EVENT_CHANGE", { metadata: room.scene });
  },
  OBR_SCENE_ITEMS_GET_ALL_ITEMS: () => ({ items: scene().items }),
  OBR_SCENE_ITEMS_GET_ITEMS: ({ ids }) => ({ items: scene().items.filter(({ id }) => ids.includes(id)) }),
  OBR_SCENE_ITEMS_UPDATE_ITEMS({ updates }, me) {
    const changed = scene().items.filter((item) => updates.some(({ id }) => id === item.id));
    if (!changed.every((item) => mayUpdate(item, me))) throw new Error("You do not have permission.");
    setItems(scene().items.map((item) => ({ ...item, ...updates.find(({ id }) => id === item.id) })));
  },
  OBR_BROADCAST_SEND_MESSAGE({ channel, data, options }, me) {
    if (new Blob([JSON.stringify(data)]).size > 16_000) throw new Error("The message is over 16 KB");
    room.broadcasts.push({ channel, data });
    const message = { data: overTheWire(data), connectionId: me.connectionId };
    const to = options?.destination ?? "REMOTE";
    tell(`OBR_BROADCAST_MESSAGE_${channel}`, message, (player) => to === "ALL" || (player === me) === (to === "LOCAL"));
  },
};

self.onconnect = ({ ports: [port] }) => {
  port.onmessage = ({ data: { call, id, data } }) => {
    try {
      if (room.refused.includes(id)) throw new Error("Not allowed.");
      if (room.limited[id]-- > 0) throw Object.assign(new Error("Too many requests"), { name: "RateLimitHit" });
      port.postMessage({ call, data: answers[id](data, players.get(port), port) });
    } catch ({ name, message }) {
      port.postMessage({ call, error: { name, message } });
    }
  };
};
