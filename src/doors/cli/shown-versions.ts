import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCode } from "../../errors.js";

// Each command is a process of its own, so a file remembers what a person was last shown. A
// decision gives those versions back, and fails if the item has changed since.

type Versions = Record<string, string>;

export interface Printed {
  ref: string;
  brain: string;
  status: string;
  version?: string;
}

const fileIn = (dir: string) => join(dir, ".index", "shown.json");

function read(dir: string): Versions {
  try {
    return { ...JSON.parse(readFileSync(fileIn(dir), "utf8")) };
  } catch (error) {
    if (error instanceof SyntaxError || systemCode(error) === "ENOENT") return {};
    throw error;
  }
}

const isConversation = (ref: string) => ref.startsWith("conversation:");

const isUndecided = (ref: string, brain: string, status: string) =>
  ["proposed", "unsettled"].includes(status) ||
  ref.startsWith("article:") ||
  brain.startsWith("agent:");

/** Conversations in two brains may share a ref. */
export const keyOf = ({ ref, brain }: Pick<Printed, "ref" | "brain">) =>
  isConversation(ref) ? `${brain}/${ref}` : ref;

/** Notes the versions of these items. A reply without one shows too little to count as a reading. */
export function remember(dir: string, items: Printed[]): void {
  const versions = read(dir);
  const before = JSON.stringify(versions);
  for (const { ref, brain, status, version } of items) {
    // A team's server knows its brain by another name, and goes by the bare ref.
    for (const key of [ref, keyOf({ ref, brain })]) {
      if (version) versions[key] = version;
      else if (!isUndecided(ref, brain, status)) delete versions[key];
    }
  }
  const after = JSON.stringify(versions);
  if (after === before) return;
  const file = fileIn(dir);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, after);
  renameSync(`${file}.${process.pid}`, file);
}

/** The versions of whatever these typed refs may name: by a prefix, or a note by its path. */
export function lastShown(dir: string, typed?: string[]): Versions {
  if (!typed) return read(dir);
  const all = Object.entries(read(dir));
  const named = typed.flatMap((ref) => {
    const id = `:${ref.slice(ref.indexOf(":") + 1).toLowerCase()}`;
    const matches = all.filter(([key]) => key.toLowerCase().includes(id));
    return matches.length > 0 ? matches : all.filter(([key]) => key.startsWith("note:"));
  });
  return Object.fromEntries(named);
}
