// Writing to the room's metadata.

import { asking, bytesOf, sized } from "./asking.js";
import OBR from "./generated/sdk.js";
import { findToken, mayChange, refresh, refreshRoom, room } from "./room.js";
import { CHARACTER, FIGHT, LOCK, SETTINGS } from "./stored.js";

export const BUBBLES = "com.owlbear-rodeo-bubbles-extension/metadata";
const MOST_ROOM_BYTES = 16_000;

/** What the Bubbles extension shows of a character's `meters`. The first is the one whose loss ends their fight. */
export function bubbleOf([meter] = []) {
  return meter && { health: meter.current, "max health": meter.full ?? meter.current };
}

/** `changes` maps a token's id to any of its `position`, `visible`, `metadata` and `bubble`. */
export async function changeTokens(changes) {
  if (changes.size === 0) return;
  const change = (item) => {
    const { metadata, bubble, ...fields } = changes.get(item.id);
    Object.assign(item, fields);
    Object.assign(item.metadata, metadata, bubble && { [BUBBLES]: { ...item.metadata[BUBBLES], ...bubble } });
  };
  const what = sized("change the token", [...changes.values()]);
  await asking(what, () => OBR.scene.items.updateItems([...changes.keys()], (items) => items.forEach(change)));
  await refresh();
}

/** Give each token in `characters`, a Map from ids, its character, with any `meters` to show. Null takes one off. */
export async function saveCharacters(characters) {
  const barred = [...characters.keys()].map(findToken).find((token) => token && !mayChange(token));
  if (barred) throw new Error(`The room's permissions do not let you change ${barred.name}. Ask the Judge.`);
  const written = async ([id, character]) => {
    const { game, name, document, forPlayers, meters } = character ?? {};
    if (forPlayers) return [id, { metadata: await CHARACTER.write({ game, name, document, forPlayers }), bubble: bubbleOf(meters) }];
    return [id, { metadata: await CHARACTER.write(character && { game, forPlayers }, { name, document }, room.secret) }];
  };
  await changeTokens(new Map(await Promise.all([...characters].map(written))));
}

/** Anyone can read what is `open`, and only the Judge what is `closed`. Null takes the fight off the scene. */
export async function saveFight(open, closed) {
  const metadata = await FIGHT.write(open, closed, room.secret);
  await asking(sized("save the fight", metadata), () => OBR.scene.setMetadata(metadata));
  await refresh();
}

export async function saveSettings({ game, houseRules }) {
  await saveOnRoom("save the setting", await SETTINGS.write({ game, houseRules }));
}

export async function saveLock(secret) {
  await saveOnRoom("save the lock", await LOCK.write({}, {}, secret));
}

async function saveOnRoom(what, metadata) {
  const bytes = bytesOf({ ...(await asking(what, () => OBR.room.getMetadata())), ...metadata });
  if (bytes > MOST_ROOM_BYTES) {
    const over = bytes - MOST_ROOM_BYTES;
    throw new Error(`That would not fit. A room keeps 16 kB for all its extensions, and this is ${over} bytes too many.`);
  }
  await asking(what, () => OBR.room.setMetadata(metadata));
  await refreshRoom();
}
