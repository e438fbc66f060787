// GraphQL, typed by GraphQL Code Generator from schema/schema.graphql and the queries below.

import type { TypedDocumentString } from "./generated/graphql/graphql.js";
import { graphql } from "./generated/graphql/index.js";
import { headers, url } from "./service.js";

interface Answer<Data> {
  data?: Data;
  errors?: { message: string; extensions: { code: string; field?: string; suggestions?: string[] } }[];
}

async function send<Data, Variables>(query: TypedDocumentString<Data, Variables>, variables: Variables) {
  const response = await fetch(`${url}/graphql`, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify({ query, variables }),
  });
  return (await response.json()) as Answer<Data>;
}

// Root fields are nullable, so that one failed call leaves the others in its request alone.
function result<Data, Field extends keyof Data>({ data, errors }: Answer<Data>, field: Field) {
  const found = data?.[field];
  if (!found) throw new Error(errors?.[0]?.message);
  return found;
}

const Odds = graphql(`
  query Odds($input: NthFeatOddsInput!) {
    nthFeatOdds(input: $input) { odds { success } }
  }
`);
const Save = graphql(`
  mutation Save($sheet: NthSheetInput!) {
    nthSaveCharacter(input: { sheet: $sheet }) { character { document sheet { name } } }
  }
`);
const Feat = graphql(`
  mutation Feat($input: NthFeatInput!) {
    nthFeat(input: $input) { roll color effect }
  }
`);

const { odds } = result(await send(Odds, { input: { rank: "Good", intensity: "Good" } }), "nthFeatOdds");
console.log(`Chance of success: ${odds.success}`);

const sheet = { name: "Kestrel", attributes: { agility: "Remarkable" } };
const { character } = result(await send(Save, { sheet }), "nthSaveCharacter");

const feat = result(
  await send(Feat, {
    input: { character: { document: character.document }, ability: "agility", action: "ATTACK", rolls: [100] },
  }),
  "nthFeat",
);
console.log(`${character.sheet.name} rolled ${feat.roll}: ${feat.color}, ${feat.effect}`);

const { errors } = await send(Feat, { input: { rank: "Remarkible" } });
const error = errors?.[0]?.extensions;
console.log(`${error?.code} in ${error?.field}: try ${error?.suggestions?.[0]}`);
