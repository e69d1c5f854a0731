import { closeSync, fsyncSync, openSync, readFileSync, writeSync } from "node:fs";
import { unlessAbsent } from "./disk.js";
import type { Step } from "./plan.js";

type Append = NonNullable<Step["append"]> & { keepsOpening?: true };

function writeAt(file: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length; ) {
    done += writeSync(file, bytes, done, bytes.length - done, position + done);
  }
}

/** Writes a staged append into its file. */
export function appendStaged(
  staged: string,
  to: string,
  { opening, at, keepsOpening }: Append,
): void {
  const bytes = readFileSync(staged);
  const file = openSync(to, "r+");
  try {
    writeAt(file, bytes.subarray(opening), at);
    if (!keepsOpening) writeAt(file, bytes.subarray(0, opening), 0);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/**
 * Where an interrupted append goes now, if anywhere. Someone may have edited the file since, and then
 * none of it is written over.
 */
export function resumed(staged: string, to: string, append: Append): Append | undefined {
  const held = unlessAbsent(() => readFileSync(to));
  if (!held) return undefined;
  const bytes = readFileSync(staged);
  const [opening, content] = [bytes.subarray(0, append.opening), bytes.subarray(append.opening)];
  const written = held.subarray(append.at);
  const isAsLeft =
    held.length >= append.at &&
    written.length <= content.length &&
    written.every((byte, place) => byte === content[place] || byte === 0);
  const withoutDigits = (text: Buffer) => text.toString("latin1").replace(/\d/g, "0");
  if (isAsLeft && withoutDigits(held.subarray(0, opening.length)) === withoutDigits(opening))
    return append;
  if (held.includes(content)) return undefined;
  return { ...append, at: held.length, keepsOpening: true };
}
