// The API's names and numbers, as people read them.

const CAPITALS = /\b(feat|id|csv|json|ocv|dcv|ecv|cv|pd|ed)\b|(?<=\d)cs\b/g;
const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

/** `payDebt` as "Pay debt", and `GRAND_SLAM` as "Grand slam". */
export function label(name) {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
  const words = spaced.toLowerCase().replace(CAPITALS, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The name on a character's document. A fight may call them something else. */
export function nameIn(document) {
  return JSON.parse(document).sheet.name;
}

export function figure(number) {
  return number && Math.abs(number) < 0.001 ? number.toPrecision(2) : NUMBERS.format(number);
}

export function percent(chance) {
  return `${figure(chance * 100)}%`;
}

export function signed(number) {
  return number > 0 ? `+${number}` : String(number).replace("-", "−");
}

export function span(low, high) {
  return low === high ? String(low) : `${low}–${high}`;
}
