import { ApolloServer } from "@apollo/server";
import { startStandaloneServer } from "@apollo/server/standalone";
import { address, resolvers, typeDefs } from "./feat.js";

await startStandaloneServer(new ApolloServer({ typeDefs, resolvers }), { listen: address });
