// REST, typed by openapi-typescript from schema/openapi.json.

import createClient from "openapi-fetch";
import type { components, paths } from "./generated/rest.js";
import { headers, url } from "./service.js";

type Problem = components["schemas"]["Problem"];

const featroll = createClient<paths>({ baseUrl: url, headers });

function result<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(error?.detail ?? "The service gave no result.");
  return data;
}

// A query with flat inputs is also a GET, which can be cached.
const query = { rank: "Good", intensity: "Good" };
const { odds } = result(await featroll.GET("/v1/nth/feat-odds", { params: { query } }));
console.log(`Chance of success: ${odds.success}`);

const sheet = { name: "Kestrel", attributes: { agility: "Remarkable" } };
const { character } = result(await featroll.POST("/v1/nth/save-character", { body: { sheet } }));

const feat = result(
  await featroll.POST("/v1/nth/feat", {
    body: { character: { document: character.document }, ability: "agility", action: "ATTACK", rolls: [100] },
  }),
);
console.log(`${character.sheet.name} rolled ${feat.roll}: ${feat.color}, ${feat.effect}`);

// A refusal is typed too.
const { error } = await featroll.POST("/v1/nth/feat", { body: { rank: "Remarkible" } });
console.log(`${error?.code} in ${error?.field}: try ${error?.suggestions?.[0]}`);
