// A game's fight: its calls to the service, its dice, and Undo. It outlasts the view that shows it.

import { call } from "../api.js";
import { findKept } from "../roster.js";
import { beforeFight, keepingChange } from "./before.js";
import { putBack, writeBack } from "./links.js";
import { isStale, isUnreadable, readRecord, writeRecord } from "./record.js";

/** Fair faces, for dice that the table leaves to the console in the middle of a move. */
export function throwDice({ count, sides }) {
  const fairBelow = 2 ** 32 - (2 ** 32 % sides);
  const face = () => {
    const [drawn] = crypto.getRandomValues(new Uint32Array(1));
    return drawn < fairBelow ? (drawn % sides) + 1 : face();
  };
  return Array.from({ length: count }, face);
}

export class Fight {
  /** The combatants as they were before the last move in which something happened. */
  before = [];
  busy = false;
  /** `{message, field}` for what went wrong last. */
  problem = null;
  /** What `saveChanges` last had to say. */
  receipt = null;
  /** Why the fight or its sheets are not in storage, if they are not. */
  unsaved = null;
  onChange = () => {};
  onBusy = () => {};
  #loads = 0;
  #scene = null;

  constructor(game) {
    this.game = game;
    this.#load();
  }

  /** The scene after the last move, once the service has given it. */
  get scene() {
    return this.#scene;
  }

  set scene(scene) {
    this.#scene = scene && { ...scene, sideOrder: this.record.sides.map(({ name }) => name) };
  }

  #load() {
    this.#loads++;
    Object.assign(this, { record: readRecord(this.game), scene: null, before: [], receipt: null, busy: false });
    const message = "A fight kept in this browser is damaged, or is from a later version. It is left as it is.";
    this.problem = isUnreadable(this.game) && !this.record.stamp ? { message } : null;
  }

  /** Catch up with storage, and fetch the scene if it is not at hand. */
  async open() {
    if (isStale(this.game, this.record)) {
      this.#load();
      this.onChange();
    }
    const last = this.record.moves.at(-1);
    if (!last || this.scene) return;
    await this.#work(async (ask) => (this.scene = (await ask("show", { scene: { document: last.document } })).scene));
  }

  store() {
    const message = "This browser's storage is full or switched off, so the fight will not survive a reload.";
    const refusal = this.scene && writeBack(this.game, this.record.links, this.scene);
    const stored = writeRecord(this.game, this.record);
    this.unsaved = refusal || (stored ? null : { message });
  }

  /** Change the record outside a move. */
  amend(change) {
    if (this.#overtaken()) return;
    this.problem = null;
    change(this.record);
    this.store();
    this.onChange();
  }

  #overtaken() {
    if (!isStale(this.game, this.record)) return false;
    this.open();
    return true;
  }

  /** Do one thing at a time. Resolves to whether it was done. A refusal is left in `problem`. */
  async #work(task) {
    if (this.busy || this.#overtaken()) return false;
    const loads = this.#loads;
    const ask = async (name, input) => {
      const answer = await call(this.game.topics.scene.operations[name], input);
      if (loads !== this.#loads || this.#overtaken()) throw new Error("Another tab has played on.");
      return answer;
    };
    Object.assign(this, { busy: true, problem: null });
    this.onBusy();
    const problem = await task(ask).then(() => null, (error) => error);
    if (loads !== this.#loads) return false;
    Object.assign(this, { busy: false, problem });
    this.onBusy();
    if (!problem || !this.scene) this.onChange();
    return !problem;
  }

  /**
   * Make a move: `{operation, input, label}`, with the `links` of any who join in it, or the combatant whose kept
   * sheet it `adopts`. If the table must roll, it waits in `record.pending` for `supply`.
   */
  play(move) {
    return this.#work(async (ask) => {
      const link = move.adopts && this.#linkOf(move.adopts.combatant);
      const back = link && (await keepingChange(this.game, this.record, link, move.adopts.document));
      await this.#send(ask, { links: [], ...move, adopts: link ? { ...move.adopts, back } : null, throws: [] });
    });
  }

  /** Go on with the pending move, now that the dice that it asked for have been rolled. */
  supply(faces) {
    const move = this.record.pending;
    return this.#work((ask) => this.#send(ask, { ...move, throws: [...move.throws, { ...move.wanted, faces }] }));
  }

  async #send(ask, move) {
    const { dice } = this.record;
    const everyone = [...(move.input.combatants ?? move.input.add ?? []), ...(this.scene?.combatants ?? [])];
    const byHand = dice === "table" || (dice === "players" && everyone.some(({ auto }) => !auto));
    const rolls = byHand || move.throws.length ? move.throws.flatMap(({ faces }) => faces) : undefined;
    const scene = this.scene ? { document: this.scene.document } : undefined;
    try {
      this.#commit(move, await ask(move.operation, { ...move.input, scene, rolls }), []);
    } catch (error) {
      if (error.code !== "MORE_ROLLS_NEEDED") throw error;
      const { count, sides, purpose, combatant, soFar } = error;
      const roller = everyone.find(({ id }) => id === combatant) ?? everyone.find(({ id, count }) => count && combatant?.startsWith(`${id}-`));
      const wanted = { count, sides, purpose, name: roller?.name ?? move.names?.[combatant] ?? null };
      const auto = move.input.changes?.find((change) => change.combatant === combatant)?.auto ?? roller?.auto;
      if (dice === "service" || (dice === "players" && auto)) {
        return this.#send(ask, { ...move, throws: [...move.throws, { ...wanted, faces: throwDice(wanted) }] });
      }
      this.record.pending = { ...move, wanted, soFar };
      this.store();
    }
  }

  #commit({ label, links, adopts, taken }, { scene, events, steps, caveats }, undone) {
    const { record } = this;
    const joined = links.map(({ combatant }) => combatant);
    const move = { label, document: scene.document, events, steps, caveats, joined, taken, adopts: adopts?.combatant ?? null };
    record.moves.push(move);
    record.links.push(...links);
    Object.assign(record, { pending: null, undone });
    if (adopts) {
      const link = this.#linkOf(adopts.combatant);
      move.was = { saved: link.saved, back: link.back ?? null };
      Object.assign(link, { saved: adopts.document, back: adopts.back });
    }
    if (events.length) this.before = this.scene?.combatants ?? [];
    Object.assign(this, { scene, receipt: null });
    this.store();
  }

  #linkOf(id) {
    return this.record.links.find(({ combatant }) => combatant === id) ?? {};
  }

  /** The move that Undo would take back, if its earlier scene is still kept. */
  get undoable() {
    const { pending, moves } = this.record;
    return pending ?? (moves.length === 1 || moves.at(-2)?.document ? moves.at(-1) : null);
  }

  undo() {
    const { record } = this;
    return this.#work(async (ask) => {
      if (record.pending) record.pending = null;
      else {
        const earlier = record.moves.at(-2);
        const scene = earlier ? (await ask("show", { scene: { document: earlier.document } })).scene : null;
        const move = record.moves.pop();
        const { joined, adopts, was } = move;
        const leaving = record.links.filter(({ combatant }) => joined.includes(combatant));
        record.links = record.links.filter((link) => !leaving.includes(link));
        const links = leaving.map((link) => ({ ...link, saved: link.first }));
        record.undone = adopts ? [] : [...(record.undone ?? []), { ...move, links }];
        // A change that was made elsewhere stays on the kept sheet, and is asked about again.
        const adopter = scene?.combatants.find(({ id }) => id === adopts);
        if (adopter) Object.assign(this.#linkOf(adopts), was ?? { saved: adopter.character.document });
        Object.assign(this, { scene, before: [], receipt: putBack(this.game, { links: leaving.map((link) => ({ ...link, back: link.first })), moves: [] }) });
      }
      this.store();
    });
  }

  /** The move that was last taken back, until another is made. */
  get redoable() {
    return this.record.pending ? null : this.record.undone?.at(-1);
  }

  /** Make that move again, with the same dice. */
  redo() {
    const move = this.redoable;
    return this.#work(async (ask) => {
      const { scene } = await ask("show", { scene: { document: move.document } });
      this.#commit({ ...move, adopts: null }, { ...move, scene }, this.record.undone.slice(0, -1));
    });
  }

  /** Go back to the line-up. With `restore`, the kept sheets go back to how they were before the fight. */
  close({ restore }) {
    if (this.busy || !this.record.moves.length) return;
    this.amend((record) => {
      const { moves, links, pending } = record;
      Object.assign(this, { scene: null, before: [], receipt: restore ? putBack(this.game, record) : null });
      Object.assign(record, { moves: [], links: [], pending: null, undone: [], closed: { moves, links, pending } });
    });
  }

  /** Return to the fight that was last closed. */
  reopen() {
    const { game, record } = this;
    return this.#work(async (ask) => {
      const { closed } = record;
      const { scene } = await ask("show", { scene: { document: closed.moves.at(-1).document } });
      for (const link of new Map(closed.links.map((link) => [link.kept, link])).values()) {
        const before = beforeFight(closed, link.kept);
        if (findKept(game, link.kept)?.document === before) link.saved = before;
      }
      Object.assign(this, { scene, receipt: null });
      Object.assign(record, closed, { closed: null, undone: [] });
      this.store();
    });
  }
}
