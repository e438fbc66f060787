// Where the module meets Foundry's hooks.

import { concealCard, escapeHTML } from "./card.js";
import { commandText, parseCommand } from "./command.js";
import { rollFeat } from "./feat.js";
import { Refusal } from "./refusal.js";
import { call } from "./service.js";
import { MODULE, registerSettings } from "./settings.js";
import { canRead } from "./visibility.js";

Hooks.once("init", () => {
  registerSettings();
  game.modules.get(MODULE).api = {
    feat: (input, options) => reporting(() => rollFeat(input, options)),
    call,
  };
});

Hooks.on("chatMessage", (chatLog, message) => {
  const text = commandText(message);
  if (text === null) return true;
  reporting(() => {
    const { input, ...options } = parseCommand(text);
    return rollFeat(input, options);
  });
  return false;
});

// Foundry hides a blind message from its author only when it holds a roll, and an automatic FEAT has none.
Hooks.on("renderChatMessageHTML", (message, html) => {
  if (!canRead(message)) concealCard(html);
});

/** What `action` gives; or null, once the user has been told why it failed. */
async function reporting(action) {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    ui.notifications.error(escapeHTML(`featroll: ${error.message}`));
    return null;
  }
}
