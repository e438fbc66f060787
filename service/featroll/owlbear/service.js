// Calling the service from the background page, which cannot show the console's dialog for a key.

import { address, Problem } from "../console/api.js";
import { secrets } from "./secrets.js";

const PATIENCE_MS = 30_000;

export async function post(path, input) {
  const headers = { "content-type": "application/json", ...(secrets.apiKey && { "x-api-key": secrets.apiKey }) };
  const options = { method: "POST", headers, body: JSON.stringify(input), signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(address(path), options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (answer?.code === "UNAUTHENTICATED") throw new Error("The Judge must open featroll and enter the API key.");
  throw new Problem(answer?.detail ? answer : { detail: "The Judge's browser cannot reach the service." });
}
