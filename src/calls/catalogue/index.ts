import { mapRows, parseRoute, type Route, type Row } from "../row.js";
import { exchangeCalls } from "./exchange.js";
import { localCalls } from "./local.js";
import { remoteCalls } from "./remotes.js";

/** The SDK's calls. */
export const publicCalls = { ...localCalls, ...remoteCalls };

/** The calls that a server answers. */
export const servedCalls = { ...publicCalls, exchange: exchangeCalls };

export type RoutedCall = Route & { name: string; row: Row };

export function routedCalls(): RoutedCall[] {
  const all: RoutedCall[] = [];
  mapRows(servedCalls, (row, name) => all.push({ name, row, ...parseRoute(row.signature) }));
  return all.filter(({ path }) => path !== "");
}
