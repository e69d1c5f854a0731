import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { type Acervo, open } from "../../src/index.js";
import type { Corpus } from "./corpus.js";
import { CHILD_ENV, COMMAND, storeAt } from "./places.js";
import { latency, timed } from "./timing.js";

const LOADED = 20_000;
const EMBEDDED = 1000;
const WRITES = 100;

async function inNewWorkspace<Result>(work: (acervo: Acervo) => Promise<Result>): Promise<Result> {
  const dir = storeAt("scratch");
  rmSync(dir, { recursive: true, force: true });
  const acervo = await open({ dir });
  try {
    return await work(acervo);
  } finally {
    await acervo.close();
    rmSync(dir, { recursive: true });
  }
}

/** Messages a second, until a keyword search has answered from them. */
export function loadingRate(corpus: Corpus, perCall: number): Promise<number> {
  return inNewWorkspace(async (acervo) => {
    const ms = await timed(async () => {
      for (let from = 0; from < LOADED; from += perCall) {
        await acervo.conversations.add(corpus.conversation(from, perCall));
      }
      const query = corpus.passage(LOADED - 1).text;
      const { hits } = await acervo.search({ query, mode: "keyword" });
      if (hits.length === 0) throw new Error("The last message loaded cannot be found.");
    });
    return (LOADED / ms) * 1000;
  });
}

/** Messages a second in `acervo sync`, start-up included. Undefined where there is no taskset. */
export async function embeddingRate(corpus: Corpus, cores: number): Promise<number | undefined> {
  if (spawnSync("taskset", ["--version"]).error) return undefined;
  return inNewWorkspace(async (acervo) => {
    await acervo.conversations.add(corpus.conversation(LOADED, EMBEDDED));
    const sync = [process.execPath, COMMAND, "--dir", acervo.dir, "sync", "--json"];
    const ms = await timed(() =>
      execFileSync("taskset", ["-c", `0-${cores - 1}`, ...sync], { env: CHILD_ENV, stdio: "pipe" }),
    );
    if ((await acervo.status()).index.pending > 0) throw new Error("Sync left some unembedded.");
    return (EMBEDDED / ms) * 1000;
  });
}

/** The median write in a workspace that holds each of these numbers of memories, a file for each. */
export function writesAmongMemories(corpus: Corpus, counts: number[]): Promise<number[]> {
  return inNewWorkspace(async (acervo) => {
    let stored = 0;
    const add = () => acervo.memories.add({ text: corpus.passage(stored++).text });
    const medians = [];
    for (const count of counts) {
      while (stored < count) await add();
      medians.push((await latency(Array(WRITES).fill(0), 0, add)).p50);
    }
    return medians;
  });
}
