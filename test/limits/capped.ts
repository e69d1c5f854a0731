import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { tempFolder, writeFile } from "../support/workspace.js";

const HEAP_MEGABYTES = 96;
const RESIDENT_BYTES = 350_000_000;
const reporter = fileURLToPath(new URL("report-peak.cjs", import.meta.url));

/** An environment that caps a process's heap, and a check of its peak memory once it has ended. */
export function memoryCap() {
  const PEAKS_FILE = writeFile(tempFolder(), "peaks", "");
  const NODE_OPTIONS = `--max-old-space-size=${HEAP_MEGABYTES} --require ${JSON.stringify(reporter)}`;
  return {
    env: { NODE_OPTIONS, PEAKS_FILE },
    /** `held` is the input that has to be read before it is known to be too long. */
    expectKept(held = 0) {
      const peaks = readFileSync(PEAKS_FILE, "utf8").match(/\d+/g) ?? [];
      expect(peaks, "No process reported its memory.").not.toEqual([]);
      expect(Math.max(...peaks.map(Number))).toBeLessThan(RESIDENT_BYTES + held);
    },
  };
}
