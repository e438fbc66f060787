// The Judge's phrases and the API key. They are typed in the popover, and the background page needs them too.

import { apiKey } from "../console/key.js";
import { recall, remember } from "../console/storage.js";
import OBR from "./generated/sdk.js";

export const secrets = { phrases: [], apiKey: apiKey() };

// This player's other pages, in this browser only. Storage will not do, since a private window denies it to a frame.
let ownPages;
let changed;

/** `onChange` is called whenever the phrases may have changed. */
export function shareSecrets(onChange) {
  changed = onChange;
  ownPages = new BroadcastChannel(`owlbear.phrases.${OBR.player.id}`);
  secrets.phrases = recall(ownPages.name, "sessionStorage") ?? recall(ownPages.name) ?? [];
  ownPages.onmessage = ({ data }) => {
    if (data === "opened") return secrets.phrases.length > 0 && ownPages.postMessage({ phrases: secrets.phrases });
    Object.assign(secrets, data);
    changed();
  };
  ownPages.postMessage("opened");
  addEventListener("featroll:key", () => ownPages.postMessage({ apiKey: (secrets.apiKey = apiKey()) }));
}

export function setPhrases(phrases, lasting) {
  secrets.phrases = [...new Set(phrases)];
  remember(ownPages.name, secrets.phrases, "sessionStorage");
  remember(ownPages.name, lasting ? secrets.phrases : null);
  ownPages.postMessage({ phrases: secrets.phrases });
  return changed();
}
