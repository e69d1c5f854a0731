import { on } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { builtFile } from "../../built-file.js";
import type { FileEntry } from "../../core/indexing/file-rows.js";
import type { OnProgress } from "../../progress.js";
import { isPicture } from "../../text/documents/documents.js";
import type { ChangedFile, Job } from "./file-entry.js";

/** A batch is stored under the write lock, so it must be small enough for others to wait for. */
const BATCH_FILES = 200;
const BATCH_BYTES = 1_000_000;
/** Each thread compiles the grammars anew, which fewer batches than this would not repay. */
const BATCHES_A_THREAD = 10;
/** Storing, which is done in one thread, cannot keep up with more. */
const MOST_THREADS = 3;

/** Pictures take seconds each, so they go last and a few at a time. */
function inBatches(files: ChangedFile[]): ChangedFile[][] {
  const batches: ChangedFile[][] = [];
  const weighed = files.map((file) => ({
    file,
    extra: isPicture(file.name) ? BATCH_BYTES / 20 : 0,
  }));
  let bytes = 0;
  for (const { file, extra } of weighed.sort((a, b) => a.extra - b.extra)) {
    const last = batches.at(-1);
    const weight = file.size + extra;
    const fits = last && last.length < BATCH_FILES && bytes + weight <= BATCH_BYTES;
    if (fits) last.push(file);
    else batches.push([file]);
    bytes = (fits ? bytes : 0) + weight;
  }
  return batches;
}

async function answerOf(worker: Worker, progress: OnProgress): Promise<FileEntry[]> {
  for await (const [message] of on(worker, "message")) {
    if (Array.isArray(message)) return message;
    progress(message);
  }
  return [];
}

function cutIn(worker: Worker, job: Job, progress: OnProgress): Promise<FileEntry[]> {
  worker.postMessage(job);
  const answer = answerOf(worker, progress);
  // A failure is thrown where the answer is awaited, which is later.
  void Promise.allSettled([answer]);
  return answer;
}

/** Cuts files a batch at a time. If there are several, threads cut the next while one is stored. */
export async function* entryBatches(job: Job, progress: OnProgress): AsyncGenerator<FileEntry[]> {
  const waiting = inBatches(job.files);
  if (waiting.length === 0) return;
  if (waiting.length === 1) {
    yield await (await import("./file-entry.js")).entriesOf(job, progress);
    return;
  }
  const wanted = Math.ceil(waiting.length / BATCHES_A_THREAD);
  const workers = Array.from(
    { length: Math.min(wanted, availableParallelism(), MOST_THREADS) },
    () => new Worker(builtFile("file-worker.js"), { execArgv: [] }),
  );
  const underWay: { worker: Worker; answer: Promise<FileEntry[]> }[] = [];
  function giveNext(worker: Worker): void {
    const files = waiting.shift();
    if (files) underWay.push({ worker, answer: cutIn(worker, { ...job, files }, progress) });
  }
  try {
    workers.forEach(giveNext);
    for (let oldest = underWay.shift(); oldest; oldest = underWay.shift()) {
      const entries = await oldest.answer;
      giveNext(oldest.worker);
      yield entries;
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
