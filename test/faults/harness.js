import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { inspect } from "./inspect.js";
import { seeded } from "./random.js";

const PROCESSES = 8;
const KILLS_PER_WORKSPACE = 50;
const LATEST_FATAL_CALL = 8;
const LATEST_KILL_MS = 40;
const LATEST_FATAL_STEP = 45;

const sdk = new URL("../../dist/index.js", import.meta.url).href;
const worker = fileURLToPath(new URL("worker.js", import.meta.url));

/** Resolves to all that a worker said before it was killed. */
async function lifeOf(job) {
  const random = seeded(`death ${job.seed}`);
  const fatalStep = random(2) === 0 ? 1 + random(LATEST_FATAL_STEP) : undefined;
  const child = spawn(process.execPath, [worker, JSON.stringify({ ...job, sdk, fatalStep })], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines = [];
  // Counted in calls, so that a busy machine gets as far into the work as an idle one.
  let callsLeft = fatalStep ? Infinity : 1 + random(LATEST_FATAL_CALL);
  let timer;
  createInterface(child.stdout).on("line", (line) => {
    lines.push(JSON.parse(line));
    if (lines.at(-1).begin && --callsLeft === 0) {
      timer = setTimeout(() => child.kill("SIGKILL"), random(LATEST_KILL_MS));
    }
  });
  const [, signal] = await once(child, "close");
  clearTimeout(timer);
  if (signal !== "SIGKILL") lines.push({ failed: `Worker ${job.id} failed before it was killed.` });
  return lines;
}

async function round(seed, ids) {
  const scratch = mkdtempSync(join(tmpdir(), "acervo-kills-"));
  const dir = join(scratch, "workspace");
  mkdirSync(dir);
  writeFileSync(join(dir, "acervo.yaml"), "embeddings:\n  provider: off\n");
  const lives = [];
  const oneAfterAnother = async () => {
    while (ids.length > 0) {
      const id = ids.shift();
      lives.push(await lifeOf({ dir, scratch, id, seed: `${seed} ${id}` }));
    }
  };
  await Promise.all(Array.from({ length: PROCESSES }, oneAfterAnother));
  try {
    const failure = lives.flat().find((line) => line.failed);
    if (failure) throw new Error(failure.failed);
    await inspect((await import(sdk)).open, dir, lives.flat());
  } catch (cause) {
    writeFileSync(join(scratch, "lives.json"), JSON.stringify(lives));
    throw new Error(`Seed ${seed} failed. The workspace is kept in ${scratch}.`, { cause });
  }
  rmSync(scratch, { recursive: true });
  return lives;
}

/** Kills workers and checks what they leave. Yields the totals so far after each workspace. */
export async function* killAndCheck(kills, seed) {
  const totals = { kills: 0, acknowledged: 0, inCall: 0, atDiskStep: 0, planLeft: 0, during: {} };
  while (totals.kills < kills) {
    const length = Math.min(KILLS_PER_WORKSPACE, kills - totals.kills);
    const ids = Array.from({ length }, (_, at) => totals.kills + at);
    for (const lines of await round(seed, ids)) {
      const cutOff = lines.findLast((line) => line.begin || line.end)?.begin;
      totals.kills++;
      totals.acknowledged += lines.filter((line) => line.end).length;
      if (lines.at(-1).atStep) totals.atDiskStep++;
      if (lines.at(-1).planned) totals.planLeft++;
      if (!cutOff) continue;
      totals.inCall++;
      totals.during[cutOff] = (totals.during[cutOff] ?? 0) + 1;
    }
    yield totals;
  }
}
