import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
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
