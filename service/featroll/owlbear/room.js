// The room as this player sees it, kept up to date from Owlbear's events.

import { asking } from "./asking.js";
import OBR from "./generated/sdk.js";
import { unseal } from "./sealing.js";
import { secrets, shareSecrets } from "./secrets.js";
import { CHARACTER, FIGHT, LOCK, SETTINGS } from "./stored.js";

const USUAL_SETTINGS = { game: "nth" };
const watchers = [];

export const room = {
  /** This player, as Owlbear describes those in the `party`. */
  me: {},
  isJudge: false,
  party: [],
  permissions: [],
  selection: [],
  /** Each is `{id, name, visible, position, layer, owner, metadata, character}`. */
  tokens: [],
  fight: null,
  settings: USUAL_SETTINGS,
  lock: null,
  /** What the Judge seals with, once a phrase has opened the lock. */
  secret: null,
};

// What Owlbear last sent, and what its sealed parts hold.
const sent = { items: [], scene: {}, room: {} };
let opened = new Map();
let reading = Promise.resolve();

function update(changes) {
  Object.assign(room, changes);
  for (const watcher of watchers) watcher();
}

/** Call `draw` now, and whenever what `read` returns has changed. Owlbear reports every token's every move. */
export function watch(read, draw) {
  let last = null;
  const watcher = () => {
    const now = JSON.stringify(read());
    if (now === last) return;
    last = now;
    draw();
  };
  watchers.push(watcher);
  watcher();
}

function takePlayer({ role, name, selection, metadata }) {
  const wasJudge = room.isJudge;
  update({ me: { ...room.me, role, name, metadata }, isJudge: role === "GM", selection: selection ?? [] });
  if (room.isJudge !== wasJudge) reopen();
}

/** Opening what is sealed takes time, so each change waits for the one before. */
function take(changes) {
  Object.assign(sent, changes);
  reading = reading.catch(() => {}).then(read);
  return reading;
}

function reopen() {
  reading = reading.catch(() => {}).then(() => opened.clear());
  return take({});
}

export function sealedParts({ items, scene, room: own } = sent) {
  const values = [own[LOCK.key], scene[FIGHT.key], ...items.map(({ metadata }) => metadata[CHARACTER.key])];
  return values.map((value) => value?.sealed).filter((sealed) => typeof sealed === "string");
}

async function read() {
  const now = { ...sent };
  const open = async (part) => [part, opened.has(part) ? opened.get(part) : await unseal(part, secrets.phrases)];
  opened = new Map(room.isJudge ? await Promise.all(sealedParts(now).map(open)) : []);
  const token = ({ id, name, text, visible, position, layer, createdUserId, metadata }) => ({
    ...{ id, name: text?.plainText || name, visible, position, layer, owner: createdUserId, metadata },
    character: CHARACTER.read(metadata, opened),
  });
  update({
    tokens: now.items.filter(({ type }) => type === "IMAGE").map(token),
    fight: FIGHT.read(now.scene, opened),
    settings: { ...USUAL_SETTINGS, ...SETTINGS.read(now.room) },
    lock: LOCK.read(now.room, opened),
    secret: opened.get(now.room[LOCK.key]?.sealed)?.secret ?? null,
  });
}

/** Read the tokens and the fight afresh. Owlbear refuses to be asked while no scene is open. */
export async function refresh() {
  const both = async () =>
    (await OBR.scene.isReady()) ? Promise.all([OBR.scene.items.getItems(), OBR.scene.getMetadata()]) : [[], {}];
  const [items, scene] = await asking("show the scene", both);
  await take({ items, scene });
}

export async function refreshRoom() {
  await take({ room: await asking("show the room", () => OBR.room.getMetadata()) });
}

export async function enterRoom() {
  await new Promise((resolve) => OBR.onReady(resolve));
  const { player, party, scene } = OBR;
  const takeParty = (players) => update({ party: players });
  const takePermissions = (permissions) => update({ permissions });
  shareSecrets(reopen);
  player.onChange(takePlayer);
  party.onChange(takeParty);
  OBR.room.onPermissionsChange(takePermissions);
  OBR.room.onMetadataChange((metadata) => take({ room: metadata }));
  scene.onReadyChange(refresh);
  scene.onMetadataChange((metadata) => take({ scene: metadata }));
  scene.items.onChange((items) => take({ items }));
  const [role, name, selection, metadata, connectionId] = await asking("say who you are", () =>
    Promise.all([player.getRole(), player.getName(), player.getSelection(), player.getMetadata(), player.getConnectionId()]),
  );
  room.me = { id: player.id, connectionId };
  takePlayer({ role, name, selection, metadata });
  await Promise.all([
    asking("say who is here", () => party.getPlayers()).then(takeParty),
    asking("say what players may do", () => OBR.room.getPermissions()).then(takePermissions),
    refreshRoom(),
    refresh(),
  ]);
}

export function findToken(id) {
  return room.tokens.find((token) => token.id === id);
}

export function selectedTokens() {
  return room.selection.map(findToken).filter(Boolean);
}

/** Anyone can write to a token, so a fight keeps its own sealed list of the `judges` characters. */
export function isPlayers(id) {
  return findToken(id)?.character?.forPlayers === true && !room.fight?.judges?.includes(id);
}

function isAnothers(token, player) {
  return token.layer === "CHARACTER" && room.permissions.includes("CHARACTER_OWNER_ONLY") && token.owner !== player.id;
}

/** Whether a player may see the token's character and decide for it. The Judge always may. */
export function mayPlay(token, player = room.me) {
  return player.role === "GM" || (isPlayers(token?.id) && !isAnothers(token, player));
}

/** Whether the room's permissions let this player write to the token. */
export function mayChange(token) {
  return room.isJudge || (room.permissions.includes(`${token.layer}_UPDATE`) && !isAnothers(token, room.me));
}

export function hasCharacter(token) {
  return Boolean(token?.character) && !token.character.fault && !token.character.locked;
}

/** The character's name, with the token's own where that says something else. */
export function nameOf({ name, character }) {
  return !name || name === character.name ? character.name : `${character.name} (${name})`;
}
