import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCode } from "../errors.js";

/**
 * A file of JSON lines below the workspace's `logs/`, on this device whatever the engine. It takes
 * no lock, so a hook can add to it while another process writes.
 */
export function deviceLog(root: string, name: string) {
  const file = join(root, "logs", name);
  return {
    file,
    append(entry: object): void {
      const ignore = join(root, "logs", ".gitignore");
      mkdirSync(dirname(file), { recursive: true });
      if (!existsSync(ignore)) writeFileSync(ignore, "*\n");
      // One write in append mode lands whole. The first break ends a line that a crash left open.
      appendFileSync(file, `\n${JSON.stringify(entry)}`);
    },
    /** Oldest first, without any line that is damaged. */
    read(): unknown[] {
      try {
        return readFileSync(file, "utf8").split("\n").filter(Boolean).flatMap(parsed);
      } catch (error) {
        if (systemCode(error) === "ENOENT") return [];
        throw error;
      }
    },
  };
}

function parsed(line: string): unknown[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}
