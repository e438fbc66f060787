// Reading `/feat agility vs Good +1 action=dodge # Under the girder`.

import { Refusal } from "./refusal.js";

const USAGE = "Type /feat RANK or /feat ABILITY, then any of: vs INTENSITY, +2 or -1 columns, field=value, # a label.";
// A label, a field and its value, a quoted name, or one word. An editor may have curled the quotes.
const PART = /#(?<label>.*)|(?:(?<field>[a-z]\w*)=)?(?:["“”](?<quoted>[^"“”]*)["“”]|(?<word>\S+))/gis;
const SHIFT = /^([+-]\d+)(?:cs)?$/i;

/** What follows `/feat` in a chat message, or null when it is some other message. */
export function commandText(message) {
  const text = /^<p[ >]/.test(message) ? plainText(message) : message;
  return /^\/feat(\s.*|)$/is.exec(text.trim())?.[1] ?? null;
}

// v14's chat box sends HTML. A parsed document runs and loads nothing.
function plainText(html) {
  const spaced = html.replace(/<(?:br|\/p)\b/g, " $&");
  return new DOMParser().parseFromString(spaced, "text/html").body.textContent;
}

/** The FEAT's input, its label, and its `subject`: a rank or an ability, which only the token can tell apart. */
export function parseCommand(text) {
  const fields = new Map();
  const subject = [];
  let intensity, label, shift;
  for (const { groups } of text.matchAll(PART)) {
    const { field, quoted, word = "" } = groups;
    if (groups.label !== undefined) label = groups.label.trim();
    else if (field) put(fields, field, quoted ?? typed(word));
    else if (SHIFT.test(word)) shift = (shift ?? 0) + Number(SHIFT.exec(word)[1]);
    else if (/^vs\.?$/i.test(word) && !intensity) intensity = [];
    else (intensity ?? subject).push(quoted ?? word);
  }
  if (!subject.length || intensity?.length === 0) throw new Refusal(USAGE);
  if (intensity) put(fields, "intensity", intensity.join(" "));
  if (shift !== undefined) put(fields, "columnShift", shift);
  return { input: Object.fromEntries(fields), subject: subject.join(" "), label };
}

function put(fields, field, value) {
  if (fields.has(field)) throw new Refusal(`${field} is given twice.`);
  fields.set(field, value);
}

function typed(word) {
  if (/^[+-]?\d+$/.test(word)) return Number(word);
  return /^(true|false)$/i.test(word) ? word.toLowerCase() === "true" : word;
}
