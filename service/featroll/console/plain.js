// The API's messages, in the words that the forms use.

import { label } from "./words.js";

// What stands in double quotes is a user's own text.
const QUOTED_OR_NAME = /"[^"]*"|`([a-z][A-Za-z0-9]*(?:[.-][A-Za-z0-9]+)*)`/g;
const OWN_ID = / \(combatant "[^"]*"\)/g;
const IDENTIFIER = /^([a-z0-9]+(-[a-z0-9]+)+|[A-Z]+(_[A-Z0-9]+)+|[A-Z]{4,})$/;

/** `text` with each `fieldName`, path or table as its label. `titleOf(name)` may give a form's own, or false to leave the name. */
export function inWords(text = "", titleOf = () => undefined) {
  return text.replace(OWN_ID, "").replace(QUOTED_OR_NAME, (whole, name) => {
    const title = name && (titleOf(name) ?? pathInWords(name));
    return title ? `“${title}”` : whole;
  });
}

/** A suggestion as a button shows it. */
export function suggestionInWords(text) {
  return IDENTIFIER.test(text) ? label(text) : text;
}

/** A refusal's message, without the list of suggestions that its buttons repeat. */
export function refusalInWords({ message, code, suggestions, count, sides, purpose }, titleOf) {
  if (code === "MORE_ROLLS_NEEDED") {
    return `Roll ${count}d${sides} more (${purpose}), and type ${count > 1 ? "them" : "it"} after the dice so far.`;
  }
  const list = suggestions?.length > 1 ? message.indexOf(`: ${suggestions[0]}`) : -1;
  const repeated = list > 0 && suggestions.every((text) => message.includes(text, list));
  return inWords(repeated ? `${message.slice(0, list)}.` : message, titleOf);
}

/** A dotted path, such as `powers.0.rank`, as "Powers 1, Rank". A sheet's field is named from the sheet. */
export function pathInWords(path) {
  const part = (key, at) => (/^\d+$/.test(key) ? ` ${Number(key) + 1}` : `${at ? ", " : ""}${label(key)}`);
  return path
    .replace(/^.*\bsheet\./, "")
    .split(".")
    .map(part)
    .join("");
}
