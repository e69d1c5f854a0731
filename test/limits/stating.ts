import { limits } from "../../src/limits.js";

/** A case is named after its limit, which a comma and what it tries may follow. */
export const limitOf = (name) => name.split(",")[0];

/** A limit as the manual and the refusals write it. */
export function spelled(limit) {
  const value = limits[limit];
  if (limit.endsWith("Seconds")) {
    return value >= 86_400 ? `${value / 86_400} days` : `${value} seconds`;
  }
  if (!limit.endsWith("Bytes")) return value.toLocaleString("en");
  if (value >= 1e9) return `${value / 1e9} GB`;
  return value >= 1e6 ? `${value / 1e6} MB` : `${value} bytes`;
}

/** Matches a text that gives the value of a case's limit. */
export const stating = (name) => new RegExp(`(?<!\\S)${spelled(limitOf(name))}(?!,?\\d)`);
