// A dialog over the Fight view.

import { button, h } from "../dom.js";

/** `draw(close)` gives its content. */
export function showDialog(title, draw) {
  const close = () => dialog.close();
  const top = h("div.heading", null, h("h2", null, title), button("Close", close));
  const dialog = h("dialog.card.judge", { "aria-label": title }, top, draw(close));
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (document.activeElement === document.body) document.querySelector(".fight [data-next]")?.focus();
  });
  addEventListener("hashchange", close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
}
