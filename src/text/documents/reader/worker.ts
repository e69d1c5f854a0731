// The process that reads documents. A thread does the reading, so that this one is free to watch memory.
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { AcervoError } from "../../../errors.js";
import { limits } from "../../../limits.js";
import type { Progress } from "../../../progress.js";
import type { ConvertedDocument, ReadJob } from "../documents.js";
import { detailOf } from "../refusal.js";
import { readHere } from "./readers.js";

type Outcome =
  | { type: "read"; document: ConvertedDocument }
  | { type: "refused"; reason: string; hint: string }
  | { type: "failed"; detail: string }
  | { type: "tooLarge" };

type Step = { type: "progress"; progress: Progress };

/** `held` is the memory of the process, in bytes. */
export type ReaderReply = Outcome & { held: number };
export type ReaderMessage = ReaderReply | Step;

const WATCH_MS = 10;

async function read(job: ReadJob): Promise<Outcome> {
  const report = (progress: Progress) =>
    parentPort?.postMessage({ type: "progress", progress } satisfies Step);
  try {
    return { type: "read", document: await readHere(job, report) };
  } catch (error) {
    if (!(error instanceof AcervoError)) return { type: "failed", detail: detailOf(error) };
    return { type: "refused", reason: error.message, hint: error.hint };
  }
}

function supervise(): void {
  const reader = new Worker(new URL(import.meta.url));
  // An orderly exit would wait for the thread.
  const end = () => process.kill(process.pid, "SIGKILL");
  let watch: NodeJS.Timeout | undefined;
  function reply(outcome: Outcome, sent?: () => void): void {
    clearInterval(watch);
    const message: ReaderReply = { ...outcome, held: process.memoryUsage.rss() };
    process.send?.(message, undefined, undefined, sent);
  }
  process.on("message", (job: ReadJob) => {
    // The buffer that came belongs to the channel.
    const bytes = new Uint8Array(job.bytes);
    reader.postMessage({ ...job, bytes }, [bytes.buffer]);
    watch = setInterval(() => {
      if (process.memoryUsage.rss() > limits.readerMemoryBytes) reply({ type: "tooLarge" }, end);
    }, WATCH_MS);
  });
  reader.on("message", (message: Outcome | Step) =>
    message.type === "progress" ? process.send?.(message) : reply(message),
  );
  process.on("disconnect", end);
  // The parent may have gone while this module was loading.
  if (!process.connected) end();
}

if (isMainThread) supervise();
else parentPort?.on("message", async (job) => parentPort?.postMessage(await read(job)));
