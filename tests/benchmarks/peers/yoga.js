import { createServer } from "node:http";
import { createSchema, createYoga } from "graphql-yoga";
import { address, resolvers, typeDefs } from "./feat.js";

createServer(createYoga({ schema: createSchema({ typeDefs, resolvers }) })).listen(address);
