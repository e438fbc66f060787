// Runs for as long as the room is open. It keeps the log and the fight, and tells a player what they miss while the
// popover is shut.

import OBR from "./generated/sdk.js";
import { keepFights } from "./keeper.js";
import { openLog } from "./log.js";
import { enterRoom, findToken, hasCharacter, mayPlay, room, watch } from "./room.js";

let unseen = 0;

async function announce(text) {
  if (await OBR.action.isOpen()) return;
  await Promise.all([OBR.action.setBadgeText(String(++unseen)), OBR.notification.show(text)]);
}

function announceTurn() {
  const token = findToken(room.fight?.waitingFor);
  if (hasCharacter(token) && mayPlay(token) && token.character.forPlayers !== room.isJudge) {
    announce(`The fight is waiting for ${token.character.name}.`);
  }
}

await enterRoom();
OBR.action.onOpenChange((isOpen) => {
  if (!isOpen) return;
  unseen = 0;
  OBR.action.setBadgeText(undefined);
});
openLog(({ by, card }) => card && announce(`${by}: ${card.outcome}`));
watch(() => room.fight?.waitingFor, announceTurn);
keepFights();
