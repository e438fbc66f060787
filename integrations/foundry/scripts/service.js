// Calling the service's REST API.

import { Refusal } from "./refusal.js";
import { installedFrom, setting } from "./settings.js";
import { likelyCause } from "./unreachable.js";

const PATIENCE_SECONDS = 10;
const LONGEST_WAIT_SECONDS = 60;
const MOST_RETRIES = 2;

/** The result of an operation such as `nth.payDebt`. Throws a Refusal. */
export async function call(operation, input = {}) {
  for (let retries = 0; ; retries++) {
    try {
      return await callOnce(operation, input);
    } catch (error) {
      const seconds = error.retryAfter;
      if (!(seconds <= LONGEST_WAIT_SECONDS) || retries === MOST_RETRIES) throw error;
      if (seconds > 2) ui.notifications.info(`featroll: The service is busy. Trying again in ${seconds} seconds.`);
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  }
}

async function callOnce(operation, input) {
  const base = serviceUrl();
  const path = operation.replace(".", "/").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const request = { method: "POST", headers: headers(), body: JSON.stringify(input) };
  let response, text;
  try {
    response = await fetch(`${base}/v1/${path}`, { ...request, signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000) });
    text = await response.text();
  } catch (error) {
    const silence = error.name === "TimeoutError" ? PATIENCE_SECONDS : 0;
    throw new Refusal(`Cannot reach the service at ${base}. ${await likelyCause(base, silence)}`);
  }
  const answer = parsed(text);
  if (response.ok && answer?.summary) return answer;
  const foreign = `${base} answered HTTP ${response.status}, but not as featroll does. Check the Service URL.`;
  const refusal = answer?.code && answer.detail ? new Refusal(inWords(answer), answer) : new Refusal(foreign);
  if (response.status === 429 || answer?.code === "SERVER_BUSY") refusal.retryAfter = Number(response.headers.get("retry-after") ?? 1);
  throw refusal;
}

function serviceUrl() {
  const url = (setting("url") || installedFrom()).replace(/\/+$/, "");
  if (/^https?:\/\/[^\s?#]+$/i.test(url)) return url;
  throw new Refusal("The GM must set the Service URL, such as https://rules.example, in Configure Settings.");
}

function headers() {
  const key = setting("apiKey");
  // fetch would refuse such a header with the same error as for a service that is down.
  if (/[^ -~]/.test(key)) throw new Refusal("Your API key has a stray character. Enter it again in Configure Settings.");
  return { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function inWords({ code, detail, field, suggestions }) {
  if (code === "UNAUTHENTICATED") return "The service needs a valid API key. Enter yours in Configure Settings.";
  const hint = suggestions?.length ? ` Did you mean ${suggestions.join(" or ")}?` : "";
  return `${field && field !== "text" ? `${field}: ` : ""}${detail}${hint}`;
}
