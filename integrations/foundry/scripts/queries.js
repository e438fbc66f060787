// Asking a GM's client to do what a player's may not.

import { Refusal } from "./refusal.js";
import { MODULE } from "./settings.js";

// A call may have to wait out the service's rate limit.
const PATIENCE_MILLISECONDS = 180_000;

/** `handle(data, user)` answers the query `name`. Foundry does not say who asked, so `user` is the sender's own word. */
export function answer(name, handle) {
  CONFIG.queries[`${MODULE}.${name}`] = async ({ user, ...data }) => {
    try {
      return { result: await handle(data, game.users.get(user)) };
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(error);
      return { refusal: error.message };
    }
  };
}

export async function ask(gm, name, data) {
  if (!gm?.active) throw new Refusal("That needs the GM, who is not connected.");
  const options = { timeout: PATIENCE_MILLISECONDS };
  const { result, refusal } = await gm.query(`${MODULE}.${name}`, { ...data, user: game.user.id }, options);
  if (refusal) throw new Refusal(refusal);
  return result;
}
