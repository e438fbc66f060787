export const MODULE = "featroll";

const SETTINGS = {
  url: {
    scope: "world",
    name: "Service URL",
    hint: "Where featroll runs, such as https://rules.example. Every player's browser must be able to reach it.",
  },
  system: {
    scope: "world",
    name: "Game",
    hint: "Whose ranks and tables a FEAT uses.",
    choices: { nth: "Nth Edition", faserip: "Advanced Set" },
    default: "nth",
  },
  houseRules: {
    scope: "world",
    name: "House rules",
    hint: "The name of a set of house tables on the service. Leave it blank for the books' own.",
  },
  // Foundry sends world settings to every player, so a secret has to stay in the browser.
  apiKey: {
    scope: "client",
    name: "API key",
    hint: "Only for a service that asks for one. It is kept in this browser, so each player enters their own.",
  },
};

export function registerSettings() {
  for (const [key, config] of Object.entries(SETTINGS)) {
    game.settings.register(MODULE, key, { config: true, type: String, default: "", ...config });
  }
}

export function setting(key) {
  return game.settings.get(MODULE, key).trim();
}
