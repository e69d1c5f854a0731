import { renameSync, rmSync, statSync } from "node:fs";
import { systemCode } from "../../errors.js";
import { deviceLog } from "../../storage/device-log.js";
import type { Workspace } from "../workspace/workspace.js";

const LOG = "uses.jsonl";
/** Each time that the log has grown by this much, its lines are added up into one. */
const SUM_EVERY_BYTES = 64 * 1024;

function sum(lines: unknown[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [ref, count] of lines.flatMap((line) => Object.entries(line ?? {}))) {
    if (typeof count === "number") counts.set(ref, (counts.get(ref) ?? 0) + count);
  }
  return counts;
}

/**
 * By ref, how often an agent on this device was given a record for a prompt or a tool, or read it.
 * A chat's start context does not count, or whatever it once held would stay in it.
 */
export const useCounts = ({ dir }: Workspace) => sum(deviceLog(dir, LOG).read());

/** A count only orders a context, so a disk that refuses it fails no read. */
export function countUses({ dir }: Workspace, refs: string[]): void {
  if (refs.length === 0) return;
  const log = deviceLog(dir, LOG);
  const steps = () =>
    Math.floor((statSync(log.file, { throwIfNoEntry: false })?.size ?? 0) / SUM_EVERY_BYTES);
  try {
    const before = steps();
    log.append(Object.fromEntries(refs.map((ref) => [ref, 1])));
    if (steps() <= before) return;
    // Once it is moved aside, other processes add to a new file, which the sum then joins.
    const aside = deviceLog(dir, `${LOG}.${process.pid}`);
    renameSync(log.file, aside.file);
    log.append(Object.fromEntries(sum(aside.read())));
    rmSync(aside.file);
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
  }
}
