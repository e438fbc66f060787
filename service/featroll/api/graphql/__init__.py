"""GraphQL: a Strawberry schema, cached plans for the common queries, and GraphQL over HTTP."""
