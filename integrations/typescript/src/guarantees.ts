// What the generated types promise. Nothing here runs: tsc fails if a line stops being true.

import type { NthFeatInput, NthSheetInput } from "./generated/graphql/graphql.js";
import type { components } from "./generated/rest.js";

type Rest = components["schemas"];

// A field with a default may be left out.
({ rank: "Good" }) satisfies Rest["NthFeatInput"] & NthFeatInput;
({ name: "Kestrel" }) satisfies Rest["NthSheetInput"] & NthSheetInput;

// A result's fields are always there, and null where they do not apply.
declare const feat: Rest["NthFeatResult"];
feat.color satisfies "BLUE" | "WHITE" | "GREEN" | "YELLOW" | "RED";
feat.roll satisfies number | null;
// @ts-expect-error: an automatic FEAT has no thresholds
feat.thresholds.green;

// A sheet that came out can go back in.
declare const sheet: Rest["NthSheet"];
sheet satisfies Rest["NthSheetInput"];

// @ts-expect-error: a sheet needs a name
({}) satisfies Rest["NthSheetInput"];
// @ts-expect-error: so it does in GraphQL
({}) satisfies NthSheetInput;
// @ts-expect-error: there is no such action
({ action: "DANCE" }) satisfies Rest["NthFeatInput"];
// @ts-expect-error: nor in GraphQL
({ action: "DANCE" }) satisfies NthFeatInput;
