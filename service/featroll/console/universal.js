// The Universal Table, drawn from the API's thresholds. A game heads its columns by shift or by rank.

import { h } from "./dom.js";
import { label, signed, span } from "./words.js";

const PAST_THE_DIE = 101;

/** The run of rolls that gives each color, as `{color, low, high}`. */
export function bands({ blue = 0, green, yellow, red }) {
  const starts = Object.entries({ blue: 1, white: blue + 1, green, yellow, red });
  return starts
    .map(([color, low], at) => ({ color, low, high: (starts[at + 1]?.[1] ?? PAST_THE_DIE) - 1 }))
    .filter(({ low, high }) => low <= high);
}

/** The table, with the column of `chances` marked, and the cell of `feat` lit if it was rolled. */
export function drawTable(columns, chances, feat) {
  const colors = columns.map(({ thresholds }) => bands(thresholds));
  const starts = [...new Set(colors.flat().map(({ low }) => low))].sort((one, other) => one - other);
  const marked = chances?.thresholds ? columnOf(columns, chances) : -1;
  const roll = feat?.total ?? feat?.roll;

  const heading = ({ rank, column }, at) =>
    h(
      "th",
      { scope: "col", class: at === marked && "marked", title: rank?.name },
      h(rank ? "span.rank" : "span", null, rank?.abbreviation ?? signed(column)),
    );
  const row = (low, at) => {
    const high = (starts[at + 1] ?? PAST_THE_DIE) - 1;
    const rolled = low <= roll && roll <= high;
    const cell = (column, across) => {
      const lit = rolled && across === marked;
      // Off the table's edge a FEAT may not get the color printed there, so a lit cell shows the result's own.
      const color = lit ? feat.color.toLowerCase() : column.findLast((band) => band.low <= low).color;
      const name = lit ? `${label(color)}, rolled ${roll}` : label(color);
      const state = { class: across === marked && "marked", "aria-current": lit && "true" };
      return h("td", { "data-color": color, "aria-label": name, ...state }, h("span", null, lit ? roll : name[0]));
    };
    const header = h("th", { scope: "row", class: rolled && "marked" }, span(low, high));
    return h("tr", null, header, colors.map(cell));
  };
  return h(
    marked < 0 ? "table.universal" : "table.universal.aimed",
    { "aria-label": "Universal Table" },
    h("thead", null, h("tr", null, h("th", { scope: "col" }, "d100"), columns.map(heading))),
    h("tbody", null, starts.map(row)),
  );
}

function columnOf(columns, { column, rank }) {
  if (columns[0].rank) return columns.findIndex((each) => each.rank.index === rank.index);
  return Math.min(Math.max(column - columns[0].column, 0), columns.length - 1);
}
