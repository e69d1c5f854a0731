// Compares the cost of each kind of input at its usual size and at ten times it: node bench/run.js scaling
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { open } from "../../src/index.js";
import { inputs } from "./inputs.js";

const FACTOR = 10;

interface Cost {
  seconds: number;
  megabytes: number;
}

function usage(): Cost {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

async function measure(name: string, count: number): Promise<Cost> {
  const input = inputs[name];
  if (!input) throw new Error(`There is no input called ${name}.`);
  const scratch = mkdtempSync(join(tmpdir(), "acervo-bench-"));
  const work = input.prepare(count, scratch);
  const acervo = await open({ dir: join(scratch, "workspace") });
  try {
    const before = usage();
    await work(acervo);
    await acervo.sync();
    const { hits } = await acervo.search({ query: "walrus" });
    const after = usage();
    const found = hits.length > 0 ? hits : (await acervo.history.search({ query: "walrus" })).hits;
    if (found.length === 0) throw new Error(`${name} was not stored.`);
    return {
      seconds: after.seconds - before.seconds,
      megabytes: after.megabytes - before.megabytes,
    };
  } finally {
    await acervo.close();
    rmSync(scratch, { recursive: true });
  }
}

/** A process has one peak of memory, so each measurement gets its own. */
function measureApart(name: string, count: number): Cost {
  const args = [fileURLToPath(import.meta.url), name, String(count)];
  const env = { ...process.env, ACERVO_EMBEDDINGS: "off" };
  return JSON.parse(execFileSync(process.execPath, args, { env, encoding: "utf8" }));
}

function printTable(): void {
  console.log("| Input | Usual size | CPU seconds | Ratio | Added MB | Ratio |");
  console.log("|---|---|---|---|---|---|");
  for (const [name, { usual, unit }] of Object.entries(inputs)) {
    const [small, large] = [measureApart(name, usual), measureApart(name, usual * FACTOR)];
    const cells = (key: keyof Cost, digits: number) =>
      `${small[key].toFixed(digits)} → ${large[key].toFixed(digits)} | ${(large[key] / small[key]).toFixed(1)}`;
    const size = `${usual.toLocaleString("en")} ${unit}`;
    console.log(`| ${name} | ${size} | ${cells("seconds", 2)} | ${cells("megabytes", 0)} |`);
  }
}

const [name, count] = process.argv.slice(2);
if (name) console.log(JSON.stringify(await measure(name, Number(count))));
else printTable();
