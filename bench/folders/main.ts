// Times the command line on a copy of a folder: node bench/run.js folders FOLDER
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { open } from "../../src/index.js";
import { percentile, timed } from "../speed/timing.js";

const SAVES = 10;
const GIVE_UP_MS = 30_000;
const REPORT_CPU = `data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.cpuUsage())))`;

const [source] = process.argv.slice(2);
if (!source) throw new Error("Name a folder of source files: node bench/run.js folders FOLDER");

process.env.ACERVO_EMBEDDINGS = "off";
const scratch = mkdtempSync(join(tmpdir(), "acervo-bench-"));
const [folder, dir] = [join(scratch, "folder"), join(scratch, "workspace")];
const command = [resolve("dist/acervo.cjs"), "--dir", dir, "--json", "folders"];

function measure<Result>(...args: string[]): Result {
  const start = performance.now();
  const printed = execFileSync(process.execPath, ["--import", REPORT_CPU, ...command, ...args], {
    encoding: "utf8",
    maxBuffer: 1e9,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const seconds = (performance.now() - start) / 1000;
  const [result, cpu] = printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const busy = (cpu.user + cpu.system) / 1e6;
  console.log(`folders ${args[0]}: ${seconds.toFixed(2)} s, ${busy.toFixed(2)} s of CPU`);
  return result;
}

/** Milliseconds from each save until another process finds its new word. */
async function saveTimes(files: string[]): Promise<number[]> {
  const watcher = spawn(process.execPath, [...command, "watch"]);
  const acervo = await open({ dir });
  try {
    await once(watcher.stdout, "data");
    const times: number[] = [];
    for (const [index, file] of files.entries()) {
      const query = `zebrafinch${String.fromCharCode(97 + index)}q`;
      const deadline = Date.now() + GIVE_UP_MS;
      const found = async () => {
        while ((await acervo.search({ query, mode: "keyword" })).hits.length === 0) {
          if (Date.now() > deadline) throw new Error(`The save of ${file} was never indexed.`);
          await sleep(20);
        }
      };
      appendFileSync(join(folder, file), `\n// ${query}\n`);
      times.push(await timed(found));
    }
    return times;
  } finally {
    watcher.kill();
    await once(watcher, "close");
    await acervo.close();
  }
}

try {
  cpSync(source, folder, { recursive: true });
  const scan = measure<{ included: string[]; bytes: number; passages: number }>("scan", folder);
  const added = measure<{ files: number; passages: number }>("add", folder, "--yes");
  for (let run = 0; run < 3; run++) measure("reindex");
  const size = `${added.files} files, ${(scan.bytes / 1e6).toFixed(1)} MB`;
  console.log(`${size}, ${added.passages} passages (the scan expected ${scan.passages})`);
  const sources = scan.included.filter((name) => /\.(ts|js|py|go|rs|java|c|h)$/.test(name));
  // The first save also waits for the watcher to look at every file.
  const [first = 0, ...times] = await saveTimes(sources.slice(0, SAVES + 1));
  const [median, worst] = [0.5, 1].map((share) => Math.round(percentile(times, share)));
  console.log(`save to hit: median ${median} ms, worst ${worst} ms, first ${Math.round(first)} ms`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
