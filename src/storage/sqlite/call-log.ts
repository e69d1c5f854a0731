import { mkdirSync, writeFileSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { systemCode } from "../../errors.js";
import type { CallLog } from "../engine.js";
import { LOG_FILE } from "../layout.js";

async function openLog(file: string): Promise<FileHandle | undefined> {
  try {
    return await open(file);
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export function folderCallLog(root: string): CallLog {
  const file = join(root, LOG_FILE);
  return {
    async append(lines) {
      if (mkdirSync(dirname(file), { recursive: true })) {
        writeFileSync(join(dirname(file), ".gitignore"), "*\n");
      }
      const log = await open(file, "a+");
      try {
        const { size } = await log.stat();
        const last = await log.read(Buffer.alloc(1), 0, 1, Math.max(0, size - 1));
        const torn = last.bytesRead > 0 && last.buffer.toString() !== "\n";
        // One write in append mode lands whole, however many processes are writing.
        await log.write(`${torn ? "\n" : ""}${lines.join("\n")}\n`);
      } finally {
        await log.close();
      }
    },
    async *lines() {
      yield* (await openLog(file))?.readLines() ?? [];
    },
  };
}
