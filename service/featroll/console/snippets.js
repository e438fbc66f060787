// A call, written out as curl and as GraphQL.

import { address } from "./api.js";
import { apiKey } from "./key.js";
import { isCharacter, itemOf, member, members, resolve } from "./schema.js";

const WIDTH = 72;

export function asCurl(operation, input, { file, charset } = {}) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const query = file && input.houseRules ? `?${new URLSearchParams({ houseRules: input.houseRules })}` : "";
  return [
    `curl ${quoted(address(operation.path) + query)}`,
    `-H 'Content-Type: application/${file ? "octet-stream" : "json"}${charset ? `; charset=${charset}` : ""}'`,
    apiKey() && '-H "X-API-Key: $FEATROLL_CLIENT_KEY"', // a snippet gets shared, so never the key itself
    file ? `--data-binary ${quoted(`@${file.name}`)}` : `-d ${quoted(JSON.stringify(input))}`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

export function asGraphql(operation, input) {
  const field = `${operation.field}(input: ${literal(input, operation.input)}) ${selection(operation.result, "  ")}`;
  return `${operation.mutation ? "mutation" : "query"} {\n  ${field}\n}`;
}

function literal(value, shape) {
  if (shape.enum) return value;
  if (shape.items && Array.isArray(value)) {
    return `[${value.map((item) => literal(item, resolve(shape.items))).join(", ")}]`;
  }
  if (!shape.properties) return JSON.stringify(value);
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${given.map(([key, inner]) => `${key}: ${literal(inner, member(shape, key))}`).join(", ")}}`;
}

function selection(shape, indent) {
  if (isCharacter(shape)) return "{ snapshot document }";
  const inside = `${indent}  `;
  const fields = members(shape).map(([key, inner]) =>
    itemOf(inner).properties ? `${key} ${selection(itemOf(inner), inside)}` : (inner["x-graphql-name"] ?? key),
  );
  const line = `{ ${fields.join(" ")} }`;
  return line.length <= WIDTH ? line : `{\n${inside}${fields.join(`\n${inside}`)}\n${indent}}`;
}
