import { routedCalls } from "../../src/calls/catalogue/index.js";

/** The route of each call that has one, by its name. */
export const calls = Object.fromEntries(
  routedCalls().map(({ name, row }) => [name, row.signature]),
);
