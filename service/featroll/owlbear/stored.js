// What the extension keeps in Owlbear's metadata. Every later release must read these, and anyone in the room can read
// and write them. Format 1 is plain, and format 2 has a `sealed` part, which only the Judge's phrase opens.

import { seal } from "./sealing.js";

const PLAIN = 1;
const SEALED = 2;

const isText = (value) => typeof value === "string";
// A game's name becomes part of a route.
const isGame = (value) => isText(value) && /^[\w-]+$/.test(value);

/** `fits` checks what anyone can read, and `fitsWhole` the rest. */
function stored(key, what, fits, fitsWhole = () => true) {
  const damaged = { fault: `This ${what} is damaged, and cannot be read.` };
  return {
    key,
    /**
     * The value, null when there is none, or `{fault}` when it cannot be used. `opened` maps sealed parts to what they
     * hold, and a value whose part is not there is `locked`.
     */
    read(metadata, opened = new Map()) {
      const value = metadata[key];
      if (value == null) return null;
      if (value.format > SEALED) return { fault: `This ${what} was saved by a newer featroll. Upgrade the service.` };
      const isSealed = value.format === SEALED && isText(value.sealed);
      if (!(isSealed || value.format === PLAIN) || !fits(value)) return damaged;
      const locked = isSealed && !opened.get(value.sealed);
      const whole = { ...value, ...(isSealed && opened.get(value.sealed)?.value), sealed: undefined, fault: undefined };
      return locked || fitsWhole(whole) ? { ...whole, locked, isSealed } : damaged;
    },
    /** The metadata that stores `open`, with `closed` under the `secret`. It removes the value when `open` is null. */
    async write(open, closed, secret) {
      if (!open) return { [key]: undefined };
      if (closed && !secret) throw new Error("Enter the Judge's phrase first.");
      const rest = closed ? { sealed: await seal(closed, secret), format: SEALED } : { format: PLAIN };
      return { [key]: JSON.parse(JSON.stringify({ ...open, ...rest })) };
    },
  };
}

/** On a token. `forPlayers` says whether players may see and play the character. */
export const CHARACTER = stored(
  "featroll/character",
  "character",
  ({ game, forPlayers, format }) => isGame(game) && (forPlayers === false || (forPlayers === true && format === PLAIN)),
  ({ name, document }) => isText(name) && isText(document),
);

/** On an Owlbear scene. `waitingFor` is the token that must decide next, and `views` are what players are shown. */
export const FIGHT = stored(
  "featroll/fight",
  "fight",
  ({ id, views = [] }) => isText(id) && Array.isArray(views) && views.every((view) => Array.isArray(view?.combatants)),
  ({ document }) => isText(document),
);

/** On the room. Without `houseRules`, the server's default applies. */
export const SETTINGS = stored(
  "featroll/settings",
  "room's choice of game",
  ({ game, houseRules = "" }) => isGame(game) && isText(houseRules),
);

/** On the room. It holds nothing: a phrase that opens it is the room's. */
export const LOCK = stored("featroll/lock", "room's lock", ({ format }) => format === SEALED);
