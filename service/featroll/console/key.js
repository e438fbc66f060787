// The API key, for a server that wants one.

import { button, h } from "./dom.js";
import { recall, remember } from "./storage.js";

let key = recall("key", "sessionStorage") ?? recall("key");
let asking = null;

export function apiKey() {
  return key;
}

export function setKey(value, lasting = false) {
  key = value;
  remember("key", value, "sessionStorage");
  remember("key", lasting ? value : null);
  dispatchEvent(new Event("featroll:key"));
}

/** Ask for a key, once for all the calls that are waiting. Resolves to whether one was given. */
export function askForKey() {
  asking ??= new Promise((resolve) => {
    const wrong = key !== null;
    const input = h("input", { type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
    const lasting = h("input", { type: "checkbox" });
    const cancel = button("Cancel", () => dialog.close());
    const dialog = h(
      "dialog.card",
      { "aria-label": "This server needs an API key" },
      h(
        "form.stack",
        { method: "dialog" },
        h("h2", null, "This server needs an API key"),
        wrong && h("p.problem", { role: "alert" }, "The server did not accept that key."),
        h("label.field", null, h("span.label", null, "API key"), input),
        h("label.check", null, lasting, "Remember it on this device"),
        h("div.actions", null, h("button.primary", { value: "use" }, "Use this key"), cancel),
      ),
    );
    dialog.addEventListener("close", () => {
      const given = dialog.returnValue === "use";
      setKey(given ? input.value.trim() : null, lasting.checked);
      dialog.remove();
      asking = null;
      resolve(given);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
