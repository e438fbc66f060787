// Reading the characters in a paste or a file.

import { call, upload } from "../console/api.js";

/** A document names its game, and goes in whole. Anything else is the importer's to read. */
function gameOfDocument(text) {
  try {
    const { system, format, sheet } = JSON.parse(text);
    return format && sheet ? system : undefined;
  } catch {
    return undefined;
  }
}

function operationOf(game, name) {
  const link = game.operations[`${game.name}.${name}`];
  return link && { path: link.slice(link.lastIndexOf("/v1/")) }; // without the prefix that the app may be mounted under
}

/** `{game, sheets, problems}` for `source`, which is text or a file. `games` are those of the service's index. */
export async function readCharacters(games, gameName, source) {
  const text = source instanceof Blob ? await source.text() : source;
  const ownGame = gameOfDocument(text);
  const game = games.find(({ name }) => name === (ownGame ?? gameName));
  if (!game) throw new Error(`This service does not play "${ownGame ?? gameName}".`);
  if (ownGame) {
    const { character } = await call(operationOf(game, "saveCharacter"), { document: text });
    return { game, sheets: [character.sheet], problems: [] };
  }
  const importer = operationOf(game, "import");
  if (!importer) {
    throw new Error(`${game.title} has no importer. Make the character in featroll's console, and use its download.`);
  }
  return { game, ...(await (source instanceof Blob ? upload(importer, source) : call(importer, { text }))) };
}

/** A sheet as a token keeps it. */
export async function characterFrom(game, sheet, forPlayers) {
  const { character } = await call(operationOf(game, "saveCharacter"), { sheet });
  const { document, status } = character;
  return { game: game.name, name: character.sheet.name, document, forPlayers, meters: status.meters };
}
