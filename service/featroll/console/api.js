// Calling the service.

import { apiKey, askForKey } from "./key.js";
import { awaited } from "./waiting.js";

const PATIENCE_MS = 60_000;
const LONG_PATIENCE_MS = 150_000;
const LONG_CALLS = /\/(import|simulate|balance)\b/;
const ESTIMATES = /\/(simulate|balance)\b/; // their chart has its own sign of waiting
const PASSING = ["CACHE_UNAVAILABLE", "SERVER_BUSY", "RATE_LIMITED"];
const lookedUp = new Map();
let houseRules;

/** A refusal, with the API's own fields, such as `code`, `field` and `suggestions`. */
export class Problem extends Error {
  constructor({ detail, ...fields }) {
    super(detail);
    Object.assign(this, { passing: PASSING.includes(fields.code) }, fields);
  }
}

/** An API path as an address. It is relative to this file, so that a proxy may serve both under a prefix. */
export function address(path) {
  return new URL(`..${path}`, import.meta.url).href;
}

export function playBy(name) {
  houseRules = name || undefined;
  lookedUp.clear();
}

export function houseRulesPicked() {
  return houseRules;
}

/** An input as it is sent, with the house rules in force. */
export function asSent(input) {
  return { ...input, houseRules };
}

/**
 * A GET, or with `body` a POST. A file is sent as it is, in `charset` if that is known, and anything else as JSON.
 * An `unasked` call is one that nobody pressed a button for, so it never brings up the dialog for a key.
 */
export async function request(path, body, { charset, unasked } = {}) {
  const key = apiKey();
  const isFile = body instanceof Blob;
  const headers = { accept: "application/json" };
  if (body) headers["content-type"] = isFile ? "application/octet-stream" : "application/json";
  if (charset) headers["content-type"] += `; charset=${charset}`;
  if (key) headers["x-api-key"] = key;
  const options = { method: body ? "POST" : "GET", headers, body: isFile ? body : JSON.stringify(body) };
  const signal = AbortSignal.timeout(LONG_CALLS.test(path) ? LONG_PATIENCE_MS : PATIENCE_MS);
  const sent = fetch(address(path), { ...options, signal });
  const response = await (ESTIMATES.test(path) ? sent : awaited(sent)).catch(() => {
    const detail = "The service cannot be reached. Check that it is running, then try again.";
    throw new Problem({ detail, passing: true });
  });
  const answer = await awaited(response.json()).catch(() => null);
  if (response.ok && answer) return answer;
  if (answer?.code === "UNAUTHENTICATED") {
    const hasNewKey = apiKey() && apiKey() !== key;
    if (hasNewKey || (!unasked && (await askForKey()))) return request(path, body, { charset, unasked });
    throw new Problem({ detail: "This server needs an API key. Try again to enter one." });
  }
  const foreign = { detail: `The answer was not featroll's (HTTP ${response.status}).`, passing: true };
  throw new Problem(answer?.detail ? answer : foreign);
}

export function call(operation, input = {}, options) {
  return request(operation.path, asSent(input), options);
}

/** Send a file's bytes as the whole body. */
export function upload(operation, file, charset) {
  return request(operation.path + (houseRules ? `?${new URLSearchParams({ houseRules })}` : ""), file, { charset });
}

/** A call whose answer holds for as long as the house rules do, and so is made once. */
export function lookUp(operation, input = {}) {
  const name = operation.id + JSON.stringify(input);
  if (!lookedUp.has(name)) {
    const answer = call(operation, input);
    answer.catch(() => lookedUp.delete(name));
    lookedUp.set(name, answer);
  }
  return lookedUp.get(name);
}
