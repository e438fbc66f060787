import Fastify from "fastify";
import mercurius from "mercurius";
import { address, resolvers, typeDefs } from "./feat.js";

await Fastify().register(mercurius, { schema: typeDefs, resolvers, jit: 1 }).listen(address);
