import { Connection, failedWith } from "./connection.js";

/**
 * Runs `work` unless another process holds the lock that `file` stands for. SQLite's lock is the
 * system's own, so it goes with a process that is killed.
 */
export async function whileHolding<T>(
  file: string,
  work: () => Promise<T>,
): Promise<T | undefined> {
  const connection = new Connection(file);
  try {
    try {
      connection.exec("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE");
    } catch (error) {
      if (failedWith(error, "busy")) return undefined;
      throw error;
    }
    return await work();
  } finally {
    connection.close();
  }
}
