// A PDF does not declare what its streams expand to, and they may be encrypted or compressed many
// times over. Only reading it tells, so that is done in a process that can be ended.
import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { builtFile } from "../../built-file.js";
import { limits } from "../../limits.js";
import type { ConvertedDocument } from "./documents.js";
import type { PdfReply } from "./pdf-worker.js";
import { refusal } from "./refusal.js";

const IDLE_MS = 5000;
/** A process that holds more than this is not reused, so the next file has room under the limit. */
const REUSABLE_BYTES = limits.pdfMemoryBytes / 4;

let idle: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function take(): ChildProcess {
  const kept = idle;
  idle = undefined;
  clearTimeout(kept?.timer);
  if (kept?.child.connected && !kept.child.killed) return kept.child;
  return fork(fileURLToPath(builtFile("pdf-worker.js")), {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
  });
}

/** Keeps the process for the next file, without holding this one open. */
function keep(child: ChildProcess): void {
  child.unref();
  child.channel?.unref();
  idle = { child, timer: setTimeout(() => child.kill("SIGKILL"), IDLE_MS).unref() };
}

function ask(bytes: Uint8Array): Promise<PdfReply> {
  const child = take();
  child.ref();
  child.channel?.ref();
  return new Promise((resolve, reject) => {
    function stopped(code: Error | number | null, signal?: string | null): void {
      const why = code instanceof Error ? code.message : (signal ?? `exit code ${code}`);
      const hint = "Check that memory is free, then retry.";
      reject(refusal(`The process that was reading it stopped (${why}).`, hint));
    }
    child.on("error", stopped).on("close", stopped);
    child.once("message", (reply: PdfReply) => {
      child.off("error", stopped).off("close", stopped);
      if (reply.held > REUSABLE_BYTES || reply.type === "tooLarge") child.kill("SIGKILL");
      else keep(child);
      resolve(reply);
    });
    child.send?.(bytes, (error) => error && child.kill("SIGKILL"));
  });
}

/** Files are read one at a time, so that many at once need no more memory than one. */
export async function readPdf(bytes: Uint8Array): Promise<ConvertedDocument> {
  const turn = queue.then(() => ask(bytes));
  queue = Promise.allSettled([turn]).then(() => undefined);
  const reply = await turn;
  if (reply.type === "read") return reply.document;
  if (reply.type === "refused") throw refusal(reply.reason, reply.hint);
  if (reply.type === "failed") throw new Error(reply.detail);
  throw refusal(
    `Reading it takes more memory than the limit of ${limits.pdfMemoryBytes / 1e9} GB.`,
    "Split it into smaller files, or print it to a new PDF.",
  );
}
