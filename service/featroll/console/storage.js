// What the browser remembers.

const PREFIX = "featroll.";

export function recall(name, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(PREFIX + name));
  } catch {
    return null; // storage is switched off, or holds something that is not ours
  }
}

/** Store a value, or drop it when null. False when the browser refuses. */
export function remember(name, value, where = "localStorage") {
  try {
    if (value === null) window[where].removeItem(PREFIX + name);
    else window[where].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The names in localStorage that start with `start`. */
export function storedNames(start) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}
