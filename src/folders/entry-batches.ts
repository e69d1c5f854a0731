import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { ChangedFile, Job } from "./file-entry.js";
import type { FileEntry } from "./file-rows.js";

// The build puts the worker beside every chunk. Unbundled source uses the built one too.
const ENTRY = import.meta.url.endsWith(".ts") ? "../../dist/file-worker.js" : "./file-worker.js";
/** A batch is stored under the write lock, so it must be small enough for others to wait for. */
const BATCH_FILES = 200;
const BATCH_BYTES = 1_000_000;

function inBatches(files: ChangedFile[]): ChangedFile[][] {
  const batches: ChangedFile[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = batches.at(-1);
    const fits = last && last.length < BATCH_FILES && bytes + file.size <= BATCH_BYTES;
    if (fits) last.push(file);
    else batches.push([file]);
    bytes = (fits ? bytes : 0) + file.size;
  }
  return batches;
}

/** Cuts files a batch at a time. If there are several, a thread cuts the next while one is stored. */
export async function* entryBatches(job: Job): AsyncGenerator<FileEntry[]> {
  const [first, ...rest] = inBatches(job.files);
  if (!first) return;
  if (rest.length === 0) {
    yield await (await import("./file-entry.js")).entriesOf(job);
    return;
  }
  const worker = new Worker(new URL(ENTRY, import.meta.url), { execArgv: [] });
  const cut = (files: ChangedFile[]) => {
    worker.postMessage({ ...job, files });
    const answer = once(worker, "message").then(([entries]): FileEntry[] => entries);
    // A failure is thrown where the answer is awaited, which is later.
    void Promise.allSettled([answer]);
    return answer;
  };
  try {
    let next = cut(first);
    for (const files of rest) {
      const entries = await next;
      next = cut(files);
      yield entries;
    }
    yield await next;
  } finally {
    await worker.terminate();
  }
}
