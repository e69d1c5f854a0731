import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Build } from "../speed/builds.js";
import { CHILD_ENV } from "../speed/places.js";
import { percentile, timed } from "../speed/timing.js";

export const NO_VECTORS = { ...CHILD_ENV, ACERVO_EMBEDDINGS: "off" };

const scratch = mkdtempSync(join(tmpdir(), "acervo-bench-costs-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const WORDS =
  "harbour crate invoice kiln heron ledger orchard pylon quarry saddle turbine walrus".split(" ");

/** A different sentence for each number. */
export const sentence = (n: number) =>
  `The ${WORDS[n % 12]} of site ${n} needs a ${WORDS[(n * 7 + (n >> 4)) % 12]} before week ${n % 53}, says client${n % 997}.`;

export function run(build: Build, dir: string, ...words: string[]): string {
  const args = [build.command, "--dir", dir, ...words];
  return execFileSync(process.execPath, args, {
    env: NO_VECTORS,
    encoding: "utf8",
    maxBuffer: 1e9,
    stdio: "pipe",
  });
}

export function start(
  build: Build,
  dir: string,
  words: string[],
  env = NO_VECTORS as typeof CHILD_ENV,
) {
  const child = spawn(process.execPath, [build.command, "--dir", dir, ...words], {
    env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  return Object.assign(child, { ended: once(child, "exit") });
}

export function newWorkspace(build: Build): string {
  const dir = mkdtempSync(join(scratch, "workspace-"));
  run(build, dir, "init");
  return dir;
}

export function scratchFile(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Writes memories as files, as a clone brings them. */
export function writeMemories(
  dir: string,
  brain: string,
  count: number,
  status = "confirmed",
): void {
  const folder = join(dir, "brains", brain, "memories");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "..", "brain.yaml"), "recall: normal\n");
  const author = status === "proposed" ? "agent:coder" : "person:owner";
  for (let n = 0; n < count; n++) {
    const created = new Date(Date.UTC(2026, 0, 1) + n * 60_000).toISOString();
    const fields = `id: ${brain}m${n}\nstatus: ${status}\nauthor: ${author}\ncreated: ${created}`;
    writeFileSync(join(folder, `${n}.md`), `---\n${fields}\n---\n${sentence(n)}\n`);
  }
}

export async function medianMs(times: number, call: (round: number) => unknown): Promise<number> {
  const all: number[] = [];
  for (let round = 0; round < times; round++) all.push(await timed(() => call(round)));
  return percentile(all, 0.5);
}
