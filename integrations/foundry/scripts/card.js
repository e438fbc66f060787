// The chat card. It is built from text nodes, so nothing that a user or the service says becomes markup.

// Foundry turns [[1d6]], @UUID[...] and addresses into rolls and links. It matches within one text node, after
// entities are decoded, so escaping does not stop it. Giving each such mark a node of its own does.
const ENRICHED = /([[\]@&]|:(?=\/\/)|(?<=www)\.)/i;

/** A FEAT's result as HTML. */
export function renderCard(result, ability, label) {
  const band = element("p", "featroll-band", [
    element("strong", "featroll-roll", result.roll ?? (result.automatic ? "Automatic" : "Impossible")),
    element("strong", "featroll-color", result.color[0] + result.color.slice(1).toLowerCase()),
    element("strong", "featroll-outcome", result.meaning?.label ?? (result.success ? "Success" : "Failure")),
  ]);
  band.dataset.color = result.color;
  const steps = result.steps.map((step) => element("li", "featroll-step", step));
  const doubtful = result.caveats.join(", ");
  return element("div", "featroll-card", [
    element("p", "featroll-title", ability ? `${ability} FEAT` : "FEAT"),
    label && element("p", "featroll-label", label),
    band,
    element("p", "featroll-summary", result.summary),
    doubtful && element("p", "featroll-caveats", `Uses reconstructed or unconfirmed values: ${doubtful}.`),
    element("details", "featroll-working", [
      element("summary", "featroll-toggle", "Steps"),
      element("ol", "featroll-steps", steps),
    ]),
  ]).outerHTML;
}

/** Blank out any card in a rendered message. */
export function concealCard(html) {
  html.querySelector(".featroll-card")?.replaceWith(element("p", "featroll-concealed", "The result is hidden."));
}

export function escapeHTML(text) {
  return Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
}

function element(tag, className, content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...(Array.isArray(content) ? content.filter(Boolean) : inert(String(content))));
  return made;
}

function inert(text) {
  const alone = (mark) => Object.assign(document.createElement("span"), { textContent: mark });
  return text.split(ENRICHED).map((piece, at) => (at % 2 ? alone(piece) : piece));
}
