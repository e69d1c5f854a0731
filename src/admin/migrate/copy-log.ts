import { createHash } from "node:crypto";
import { AcervoError } from "../../errors.js";
import type { CallLog } from "../../storage/engine.js";

const BATCH = 5000;

/** A crash can leave NULs in a torn line, and PostgreSQL's text cannot hold them. */
const storable = (line: string) => line.replaceAll("\0", "\uFFFD");

async function digestOf(log: CallLog, limit = Number.POSITIVE_INFINITY) {
  const hash = createHash("sha256");
  let count = 0;
  for await (const line of log.lines()) if (count++ < limit) hash.update(`${storable(line)}\n`);
  return { count, digest: hash.digest("hex") };
}

/** How many lines `target` has, if those are how `source` begins. */
export async function linesCopied(source: CallLog, target: CallLog): Promise<number | undefined> {
  const { count, digest } = await digestOf(target);
  return count === 0 || (await digestOf(source, count)).digest === digest ? count : undefined;
}

/** Appends all but the first `done` lines, compares the logs, and returns how many lines they have. */
export async function copyLog(source: CallLog, target: CallLog, done: number): Promise<number> {
  const batch: string[] = [];
  let count = 0;
  for await (const line of source.lines()) {
    if (count++ >= done) batch.push(storable(line));
    if (batch.length === BATCH) await target.append(batch.splice(0));
  }
  if (batch.length > 0) await target.append(batch);
  if ((await linesCopied(source, target)) === count) return count;
  throw new AcervoError(
    "conflict",
    "The copy of the log of agents' calls differs from the source's.",
    "Stop all that uses the target, and migrate into an empty one. The source is unchanged.",
  );
}
