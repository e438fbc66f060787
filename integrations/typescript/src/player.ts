// A fight as one side's players see it. After the URL come the file that is the input of sceneStart, and the side.

import { readFileSync } from "node:fs";
import { result, send } from "./graphql-client.js";
import type { SceneStartInput, SeenFragment } from "./generated/graphql/graphql.js";
import { graphql } from "./generated/graphql/index.js";

graphql(`
  fragment Kept on ScenePlayResult {
    events { summary }
    scene { document prompt { options { id } } }
  }
`);
graphql(`
  fragment Seen on SceneView {
    move
    winner
    combatants { name health meters { name current } states { label } }
    prompt { question options { optionId label } }
  }
`);
const Begin = graphql(`
  mutation Begin($input: SceneStartInput!) { sceneStart(input: $input) { ...Kept } }
`);
const Move = graphql(`
  mutation Move($input: SceneActInput!) { sceneAct(input: $input) { ...Kept } }
`);
const View = graphql(`
  query View($input: SceneViewInput!) { sceneView(input: $input) { view { ...Seen } } }
`);

// The player's device. It gets only summaries and a view, and answers with an option if the decision is theirs.
function show(news: string[], { combatants, prompt }: SeenFragment) {
  for (const line of news) console.log(line);
  const [option] = prompt?.options ?? [];
  if (!prompt || !option) return undefined;
  for (const { name, health, meters, states } of combatants) {
    const points = meters?.map((meter) => `${meter.name} ${meter.current}`) ?? [health];
    console.log(`  ${name}: ${[...points, ...states.map(({ label }) => label)].join(", ")}`);
  }
  // A real client shows every option, and lets the player pick.
  console.log(`${prompt.question} ${option.label}`);
  return option.optionId;
}

// The Judge's device, or your server. It alone keeps the document, which holds every sheet.
const input = JSON.parse(readFileSync(process.argv[3] ?? 0, "utf8")) as SceneStartInput;
const side = process.argv[4];
let played = result(await send(Begin, { input }), "sceneStart");
for (;;) {
  const scene = { document: played.scene.document };
  const { view } = result(await send(View, { input: { scene, side } }), "sceneView");
  // An event that concerns someone hidden has no summary.
  const picked = show(played.events.map(({ summary }) => summary).filter(Boolean), view);
  const option = picked ?? played.scene.prompt?.options[0]?.id;
  if (!option) {
    console.log(`Winner: ${view.winner}`);
    break;
  }
  // With the view's `move`, an answer that comes too late is refused.
  played = result(await send(Move, { input: { scene, option, move: view.move } }), "sceneAct");
}
