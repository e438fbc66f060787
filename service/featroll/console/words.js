// The API's names and numbers, as people read them.

const CAPITALS = /\b(feat|id|csv|json|ocv|dcv|ecv|cv|pd|ed)\b|(?<=\d)cs\b/g;
const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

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

/** A number as people say it: 171, 12.5 or 0.25. */
export function figure(number) {
  const size = Math.abs(number);
  if (size && size < 0.1) return SMALL.format(number);
  return NUMBERS.format(Number(number.toFixed(size >= 100 ? 0 : size >= 10 ? 1 : 2)));
}

/** Only a certainty reads 100%. */
export function percent(chance) {
  return chance < 1 && chance >= 0.9995 ? ">99.9%" : `${figure(chance * 100)}%`;
}

export function counted(count, thing) {
  return `${figure(count)} ${thing}${count === 1 ? "" : "s"}`;
}

export function signed(number) {
  return number > 0 ? `+${number}` : String(number).replace("-", "−");
}

export function span(low, high) {
  return low === high ? String(low) : `${low}–${high}`;
}
