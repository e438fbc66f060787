// Asking the keeper: the one Judge's background page that writes the fight, so that no move can overwrite another.
//
// A broadcast reaches everyone, so a Judge's requests are sealed, and so are the answers to them.

import { asking } from "./asking.js";
import OBR from "./generated/sdk.js";
import { newId } from "./messages.js";
import { room, watch } from "./room.js";
import { pack, seal, unpack, unseal } from "./sealing.js";
import { secrets } from "./secrets.js";

const REQUESTS = "featroll/requests";
const ANSWERS = "featroll/answers";
const KEEPER = "featroll/keeper";
const LONGEST_PART = 15_000; // a broadcast holds 16 KB
const PATIENCE_MS = 60_000;
const CLAIM_MS = 3_000;

const everyone = () => [room.me, ...room.party];
const isJudge = (player) => player.role === "GM";
const wrap = (value, player) => (isJudge(player) ? seal(value, room.secret) : pack(value));
const unwrap = async (text, player) => (isJudge(player) ? (await unseal(text, secrets.phrases)).value : unpack(text));

/** The keeper's connection. If two Judges claim at once, everyone picks the same one. */
function keeper() {
  const claims = everyone().filter((player) => isJudge(player) && player.metadata?.[KEEPER] === player.connectionId);
  return claims.map(({ connectionId }) => connectionId).sort()[0];
}

export function isKeeper() {
  return Boolean(room.secret) && keeper() === room.me.connectionId;
}

async function send(channel, id, to, text) {
  const parts = Math.ceil(text.length / LONGEST_PART);
  for (let part = 0; part < parts; part++) {
    const message = { id, to, parts, text: text.slice(part * LONGEST_PART, (part + 1) * LONGEST_PART) };
    await asking("send the move", () => OBR.broadcast.sendMessage(channel, message, { destination: "ALL" }));
  }
}

/** `heard(id, text, sender)` is called with each whole message for this player. Returns a function that stops it. */
function listen(channel, heard) {
  const begun = new Map();
  return OBR.broadcast.onMessage(channel, ({ data, connectionId }) => {
    const sender = everyone().find((player) => player.connectionId === connectionId);
    if (!sender || data?.to !== room.me.connectionId || typeof data.text !== "string") return;
    const name = `${connectionId} ${data.id}`;
    const texts = [...(begun.get(name) ?? []), data.text];
    if (texts.length < data.parts) return void begun.set(name, texts);
    begun.delete(name);
    heard(data.id, texts.join(""), sender);
  });
}

const waiting = new Map();
let isListening = false;

/** Have the keeper do its `job`. Resolves once it is done, or throws the keeper's reason. */
export async function askKeeper(job, input) {
  if (room.isJudge && !room.secret) throw new Error("Enter the Judge's phrase first.");
  // A Judge who has only just entered the phrase becomes the keeper a moment later.
  for (let waited = 0; room.isJudge && !keeper() && waited < CLAIM_MS; waited += 100) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const [id, to] = [newId(), keeper()];
  if (!to) throw new Error("That needs the Judge, who is not here or has not entered their phrase.");
  isListening ||= Boolean(listen(ANSWERS, (answered, text, { connectionId }) => waiting.get(`${connectionId} ${answered}`)?.(text)));
  const answer = new Promise((resolve) => {
    waiting.set(`${to} ${id}`, resolve);
    setTimeout(resolve, PATIENCE_MS);
  });
  await send(REQUESTS, id, to, await wrap({ job, input }, room.me));
  const text = await answer;
  waiting.delete(`${to} ${id}`);
  if (!text) throw new Error("The Judge's browser did not answer. Look at the fight before you try again.");
  const { refusal } = await unwrap(text, room.me);
  if (refusal) throw new Error(refusal);
}

/** Be the keeper whenever this is a Judge who has the phrase, and no other is. `work(job, input, sender)` does a job. */
export function serveRequests(work) {
  const claim = () => {
    const isClaimed = room.me.metadata?.[KEEPER] === room.me.connectionId;
    const wanted = Boolean(room.secret) && (isClaimed || !keeper());
    const metadata = { [KEEPER]: wanted ? room.me.connectionId : null };
    if (wanted !== isClaimed) asking("note who keeps the fight", () => OBR.player.setMetadata(metadata));
  };
  listen(REQUESTS, async (id, text, sender) => {
    const request = await unwrap(text, sender).catch(() => null);
    if (!request || !room.secret) return;
    const answer = await work(request.job, request.input, sender).then(
      () => ({}),
      (error) => ({ refusal: error.message }),
    );
    await send(ANSWERS, id, sender.connectionId, await wrap(answer, sender));
  });
  watch(() => [Boolean(room.secret), keeper()], claim);
}
