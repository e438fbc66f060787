// Searching the catalog of intensities.

import { button, h } from "../dom.js";
import { dataTable } from "../values.js";
import { label, signed } from "../words.js";
import { lineUp } from "./feat.js";
import { lookupCard } from "./lookup.js";

export function intensitiesView(game) {
  const { intensities, intensity } = game.operations;
  const against = (entry) => {
    const roll = () => lineUp(game, { intensityName: entry.label, intensity: undefined });
    return button("FEAT", roll, { "aria-label": `FEAT against ${entry.label}` });
  };
  const row = (entry) => [
    [entry.label, h("small.quiet", null, label(entry.category))],
    strength(entry),
    entry.rank && against(entry),
  ];
  const found = ({ entries }) => entries.length > 0 && dataTable(["What", "Intensity", "Roll"], entries, row);
  const measured = {
    front: ["weight", "material", "thickness"],
    omit: ["name"],
    placeholders: { thickness: "e.g. 6 in" },
    either: [
      ["weight", "material"],
      ["weight", "thickness"],
    ],
    initial: { weight: "4 tons" },
  };
  return h(
    "div.columns",
    null,
    lookupCard("Search intensities", intensities, { front: ["search", "category"], omit: ["limit"] }, found),
    intensity && lookupCard("Rank a weight or a wall", intensity, measured, () => null),
  );
}

function strength({ rank, orMore, minShift, maxShift }) {
  if (rank) return orMore ? `${rank.text} or more` : rank.text;
  if (minShift === maxShift) return `${signed(minShift)} to the rank`;
  return `${signed(minShift)} ${maxShift === null ? "or more" : `to ${signed(maxShift)}`} ranks`;
}
