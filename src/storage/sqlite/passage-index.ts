import type { PassageReader, PassageWriter } from "../passage-index.js";
import type { Connection } from "./connection.js";

export const passageSchema = "";

export function createPassageReader(_connection: Connection): PassageReader {
  return { count: async () => 0 };
}

/** One for each transaction. `finish` runs just before the commit. */
export function createPassageWriter(_connection: Connection): PassageWriter & { finish(): void } {
  return { remove: async () => {}, clear: async () => {}, finish() {} };
}
