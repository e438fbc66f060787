// Where a map's points fall in its picture. A spot is `{left, top}`, each from 0 to 1.

const ASPECT = 3 / 2; // as in map.css
const NARROWEST = 16; // meters
const MARGIN = 1.35;
const MOST_SQUARES = 16;
const STEPS_ACROSS = 40;
const TOKEN = 0.088; // a token's share of a phone's map
const EDGE = TOKEN / 2;

const inside = (share, edge) => Math.min(Math.max(share, edge), 1 - edge);
const onTheMap = ({ left, top }) => ({ left: inside(left, EDGE), top: inside(top, EDGE * ASPECT) });
const toHalves = (meters) => Math.round(meters * 2) / 2;

/** The least of 1, 2, 5, 10, 20 and so on that is at least `number`. */
function roundUp(number) {
  const tens = 10 ** Math.floor(Math.log10(Math.max(number, 1)));
  return [1, 2, 5, 10].find((each) => each * tens >= number) * tens;
}

/** A frame about `pieces`, each with an `at` and perhaps a `radius`. */
export function frameFor(pieces, unit, zoom) {
  const extent = (axis) => {
    const ends = pieces.flatMap(({ at, radius = 0 }) => [at[axis] - radius, at[axis] + radius]);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    return { middle: (low + high) / 2, size: high - low };
  };
  const [x, y] = [extent("x"), extent("y")];
  const width = Math.max(x.size, y.size * ASPECT, NARROWEST, unit.meters) * MARGIN * zoom;
  const height = width / ASPECT;
  return {
    square: roundUp(width / unit.meters / MOST_SQUARES) * unit.meters,
    step: roundUp(width / STEPS_ACROSS),
    share: (meters) => meters / width,
    spotOf(point, clamped = true) {
      const spot = { left: 0.5 + (point.x - x.middle) / width, top: 0.5 + (point.y - y.middle) / height };
      return clamped ? onTheMap(spot) : spot;
    },
    pointOf: ({ left, top }) => ({
      x: toHalves(x.middle + (inside(left, 0) - 0.5) * width),
      y: toHalves(y.middle + (inside(top, 0) - 0.5) * height),
    }),
    lineFrom(start, end) {
      const [across, down] = [end.left - start.left, (end.top - start.top) / ASPECT];
      return { "--across": Math.hypot(across, down), "--turn": `${Math.atan2(down, across)}rad` };
    },
  };
}

/** The nearest spots at which no token hides another, since a fist's reach is far less than a token's width. */
export function spreadOut(spots) {
  const placed = [];
  const isFree = (spot) => placed.every(({ left, top }) => Math.hypot(left - spot.left, (top - spot.top) / ASPECT) >= TOKEN);
  const spiral = ({ left, top }, turn) => {
    const [away, angle] = [TOKEN * 0.3 * Math.sqrt(turn), Math.PI / 2 + turn * 2.4];
    return onTheMap({ left: left + away * Math.cos(angle), top: top + away * Math.sin(angle) * ASPECT });
  };
  for (const spot of spots) {
    let turn = 0;
    while (turn < 400 && !isFree(spiral(spot, turn))) turn++;
    placed.push(spiral(spot, turn));
  }
  return placed;
}
