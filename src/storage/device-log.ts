import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { systemCode } from "../errors.js";

/**
 * A file of JSON lines in a folder of the workspace, on this device whatever the engine. It takes
 * no lock, so a hook can add to it while another process writes.
 */
export function deviceLog(root: string, name: string, folder = "logs") {
  const file = join(root, folder, name);
  return {
    file,
    append(entry: object): void {
      const ignore = join(root, folder, ".gitignore");
      mkdirSync(dirname(file), { recursive: true });
      if (!existsSync(ignore)) writeFileSync(ignore, "*\n");
      // One write in append mode lands whole. The first break ends a line that a crash left open.
      appendFileSync(file, `\n${JSON.stringify(entry)}`);
    },
    /** Oldest first, without any line that is damaged. */
    read(): unknown[] {
      try {
        return parsedLines(readFileSync(file, "utf8"));
      } catch (error) {
        if (systemCode(error) === "ENOENT") return [];
        throw error;
      }
    },
  };
}

export const parsedLines = (text: string) => text.split("\n").filter(Boolean).flatMap(parsed);

function parsed(line: string): unknown[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

/** Removes the logs of a folder that were last written longer ago than this. */
export function pruneLogs(folder: string, keptMs: number): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (written < Date.now() - keptMs) rmSync(file, { force: true });
  }
}
