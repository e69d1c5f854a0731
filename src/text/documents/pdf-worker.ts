// The process that reads PDFs. A thread does the reading, so that this one is free to watch memory.
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { ConvertedDocument } from "./documents.js";
import { detailOf } from "./refusal.js";

type Outcome =
  | { type: "read"; document: ConvertedDocument }
  | { type: "refused"; reason: string; hint: string }
  | { type: "failed"; detail: string }
  | { type: "tooLarge" };

/** `held` is the memory of the process, in bytes. */
export type PdfReply = Outcome & { held: number };

const WATCH_MS = 10;

async function read(bytes: Uint8Array): Promise<Outcome> {
  try {
    const { convertPdf } = await import("./pdf.js");
    return { type: "read", document: await convertPdf(bytes) };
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
    const message: PdfReply = { ...outcome, held: process.memoryUsage.rss() };
    process.send?.(message, undefined, undefined, sent);
  }
  process.on("message", (bytes: Uint8Array) => {
    // PDF.js takes over the buffer that it is given, and this one belongs to the channel.
    const copy = new Uint8Array(bytes);
    reader.postMessage(copy, [copy.buffer]);
    watch = setInterval(() => {
      if (process.memoryUsage.rss() > limits.pdfMemoryBytes) reply({ type: "tooLarge" }, end);
    }, WATCH_MS);
  });
  reader.on("message", (outcome: Outcome) => reply(outcome));
  process.on("disconnect", end);
  // The parent may have gone while this module was loading.
  if (!process.connected) end();
}

if (isMainThread) supervise();
else parentPort?.on("message", async (bytes) => parentPort?.postMessage(await read(bytes)));
