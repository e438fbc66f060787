// Who may see a roll. The module uses v14's names for the modes, and translates for v13.

import { Refusal } from "./refusal.js";

const V13_MODES = { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" };

const isV13 = () => game.release.generation < 14;

/** The mode asked for, or else the one chosen in the chat box. One that is unknown must not fall back to public. */
export function chooseMode(asked) {
  const known = Object.keys(isV13() ? V13_MODES : CONFIG.ChatMessage.modes);
  const given = asked ?? game.settings.get("core", isV13() ? "rollMode" : "messageMode");
  const mode = known.find((name) => given === name || given === V13_MODES[name]);
  if (!mode) throw new Refusal(`"${given}" is not a mode. Choose from ${known.join(", ")}.`);
  return mode;
}

/** Set a new message's `whisper` and `blind`. */
export function applyMode(data, mode) {
  if (isV13()) ChatMessage.applyRollMode(data, V13_MODES[mode]);
  else ChatMessage.applyMode(data, mode);
  const secret = mode in V13_MODES && mode !== "public";
  if (secret && !data.whisper?.length) throw new Refusal("Foundry found nobody to whisper to, so nothing was posted.");
}

export function canRead(message) {
  return message.visible && message.isContentVisible && !(message.blind && !game.user.isGM);
}
