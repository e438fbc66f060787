// Where the module meets Foundry's hooks.

import { concealCard } from "./card.js";
import { commandText } from "./command.js";
import { rollFeat } from "./feat.js";
import { addFightControls } from "./fight-controls.js";
import { answerPlayers, noticeChanges, startFight } from "./fight.js";
import { registerFights } from "./fights.js";
import { addButtons, rollLine } from "./lines.js";
import { answerMarks } from "./marking.js";
import { reporting } from "./messages.js";
import { call } from "./service.js";
import { MODULE, registerSettings } from "./settings.js";
import { canRead } from "./visibility.js";

Hooks.once("init", () => {
  registerSettings();
  registerFights();
  answerMarks();
  answerPlayers();
  game.modules.get(MODULE).api = {
    feat: (input, options) => reporting(() => rollFeat(input, options)),
    call,
  };
});

Hooks.on("chatMessage", (chatLog, message) => {
  for (const [command, play] of Object.entries({ feat: rollLine, fight: startFight })) {
    const text = commandText(message, command);
    if (text === null) continue;
    reporting(() => play(text));
    return false;
  }
  return true;
});

// Foundry hides a blind message from its author only when it holds a roll, and an automatic FEAT has none.
Hooks.on("renderChatMessageHTML", (message, html) => {
  // When a message is updated, Foundry draws it even for those who may not see it.
  if (!message.visible && html.querySelector(".featroll-card")) html.style.display = "none";
  if (!canRead(message)) concealCard(html);
  const card = html.querySelector(".featroll-card");
  if (!card) return;
  addButtons(message, card);
  addFightControls(message, card);
});

for (const change of ["canvasReady", "updateActor", "updateToken", "deleteToken", "createWall", "updateWall", "deleteWall"]) {
  Hooks.on(change, noticeChanges);
}
