// Fitting a sheet on one printed page.

// What the two columns of a Letter page hold at full size, as sheet.css sets them.
const LINES = 100;
const LETTERS = 52;
const SMALLEST = 0.5;

/** The lines that `sheet` takes at a size, by a count of its words, since a page cannot measure its own printing. */
function linesAt(sheet, size) {
  const wrapped = (text) => Math.max(Math.ceil((text.length * size) / LETTERS), 1);
  const sum = (selector, lines) => [...sheet.querySelectorAll(selector)].reduce((total, node) => total + lines(node.textContent), 0);
  return (
    sum(".traits > li, .tags, .caveat", (text) => wrapped(text) + 0.4) +
    sum(".notes", (text) => text.split("\n").reduce((total, line) => total + wrapped(line), 0)) +
    sum(".facts > div", () => 1.3 * size) +
    sum("h3", () => 2)
  );
}

addEventListener("beforeprint", () => {
  for (const sheet of document.querySelectorAll(".card.sheet")) {
    let size = 1;
    while (size > SMALLEST && linesAt(sheet, size) * size > LINES) size -= 0.05;
    sheet.style.setProperty("--fit", size);
  }
});
