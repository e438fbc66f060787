// What the browser keeps of a game's fight. docs/console-fight.md gives the format.

import { newKeptId } from "../roster.js";
import { recall, remember } from "../storage.js";

const FORMAT = 1;
const UNDOS = 30;

const isReadable = (stored) => stored?.format === FORMAT && [stored.sides, stored.moves, stored.links].every(Array.isArray);

/** Whether the game's fight is damaged or from a later release. It is then left alone, and ours is kept beside it. */
export function isUnreadable(game) {
  const stored = recall(`fight.${game.name}`);
  return stored !== null && !isReadable(stored);
}

const recordName = (game) => `fight.${game.name}${isUnreadable(game) ? `.format-${FORMAT}` : ""}`;

function blankRecord() {
  const side = (name, auto) => ({ name, auto, members: [] });
  const sides = [side("Heroes", false), side("Villains", true)];
  return { format: FORMAT, stamp: null, sides, saves: true, dice: "service", moves: [], links: [], pending: null };
}

/** The stored record, or a blank one. */
export function readRecord(game) {
  const stored = recall(recordName(game));
  return isReadable(stored) ? stored : blankRecord();
}

/** Whether another tab has written the record since this copy was read or written. */
export function isStale(game, record) {
  return readRecord(game).stamp !== record.stamp;
}

function trimmed(fight, undos) {
  const trim = (move, at) => (at < fight.moves.length - 1 - undos ? { ...move, document: null, steps: [] } : move);
  return { ...fight, moves: fight.moves.map(trim), undone: undos ? fight.undone?.slice(-undos) : [] };
}

/** Store the record, giving up Undo and then the last fight before this one. False if the browser refuses even that. */
export function writeRecord(game, record) {
  const [name, stamp] = [recordName(game), newKeptId()];
  const keeping = (undos, closed = record.closed) =>
    remember(name, { ...trimmed(record, undos), stamp, closed: closed && trimmed(closed, Math.min(undos, 1)) });
  const written = keeping(UNDOS) || keeping(1) || keeping(0) || (record.moves.length > 0 && keeping(0, null));
  if (written) record.stamp = stamp;
  return written;
}
