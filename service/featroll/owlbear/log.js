// The shared log. The background page hears all of it, and hands it to the popover when that opens.

import { recall, remember } from "../console/storage.js";
import { asking } from "./asking.js";
import OBR from "./generated/sdk.js";
import { cardMessage, CHANNEL, eventMessages, newId, readMessage } from "./messages.js";
import { room } from "./room.js";

const MOST_CARDS = 100;
const MOST_MOVES = 300;
const listeners = [];
let entries = [];
// This player's other pages, in this browser only. Storage will not do, since a private window denies it to a frame.
let ownPages;

/** Every entry, oldest first. */
export function logEntries() {
  return entries;
}

export function onLog(listener) {
  listeners.push(listener);
}

/** Add entries, each in place of any that has its id. */
function merge(newer) {
  const byId = new Map([...entries, ...newer].map((entry) => [entry.id, entry]));
  const all = [...byId.values()].sort((one, other) => one.time - other.time);
  const cards = all.filter(({ card }) => card).slice(-MOST_CARDS);
  entries = [...cards, ...all.filter(({ events }) => events).slice(-MOST_MOVES)];
  remember(ownPages.name, entries, "sessionStorage");
  for (const listener of listeners) listener();
}

function write(newer) {
  merge(newer);
  ownPages.postMessage(newer);
}

/** `heard(entry)` is called for each that comes from another player. */
export function openLog(heard = () => {}) {
  ownPages = new BroadcastChannel(`owlbear.log.${OBR.room.id}.${OBR.player.id}.${room.isJudge}`);
  entries = recall(ownPages.name, "sessionStorage") ?? [];
  ownPages.onmessage = ({ data }) => (data === "opened" ? ownPages.postMessage(entries) : merge(data));
  ownPages.postMessage("opened");

  OBR.broadcast.onMessage(CHANNEL, ({ data, connectionId }) => {
    const message = readMessage(data);
    if (!message || entries.some(({ id }) => id === message.id)) return;
    // The name is Owlbear's word for who sent it, so nobody can roll in another's name.
    const sender = room.party.find((player) => player.connectionId === connectionId);
    const entry = { ...message, by: sender?.name ?? "Someone", time: Date.now() };
    merge([entry]);
    heard(entry);
  });
}

export function amend(id, changes) {
  write(entries.filter((entry) => entry.id === id).map((entry) => ({ ...entry, ...changes })));
}

function broadcast(message) {
  return asking("tell the others", () => OBR.broadcast.sendMessage(CHANNEL, message));
}

/** Add a card of our own, for now unseen by the others. `own` is whatever else we keep beside it. Returns its id. */
export function keepCard(card, own) {
  const id = newId();
  write([{ ...own, id, card, by: room.me.name, time: Date.now(), unshared: true }]);
  return id;
}

export async function shareCard(id, card) {
  await broadcast(cardMessage(id, card));
  amend(id, { unshared: false });
}

/** The Judge's own log gets each event's `detail`, and the others only its `summary`, if it has one. */
export async function shareEvents(fight, events) {
  const time = Date.now();
  const detailed = events.map((event) => ({ ...event, summary: event.detail ?? event.summary }));
  write(eventMessages(fight, detailed).map((message) => ({ ...message, time })));
  for (const message of eventMessages(fight, events.filter(({ summary }) => summary))) await broadcast(message);
}
