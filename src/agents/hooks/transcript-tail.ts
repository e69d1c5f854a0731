import { closeSync, openSync, readSync, statSync } from "node:fs";

const TAIL_BYTES = 2_000_000;

/** The end of a transcript, which costs the same however long the chat is. Empty if there is none. */
export function tailOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return "";
  const bytes = Buffer.alloc(Math.min(stats.size, TAIL_BYTES));
  const file = openSync(path, "r");
  try {
    return bytes.toString(
      "utf8",
      0,
      readSync(file, bytes, 0, bytes.length, stats.size - bytes.length),
    );
  } finally {
    closeSync(file);
  }
}
