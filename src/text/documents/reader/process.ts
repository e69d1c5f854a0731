// A document does not declare what it expands to or how long it takes. Only reading it tells, so
// that is done in a process that can be ended.
import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { builtFile } from "../../../built-file.js";
import { limits } from "../../../limits.js";
import type { OnProgress } from "../../../progress.js";
import type { Read, ReadJob } from "../documents.js";
import { refusal } from "../refusal.js";
import type { ReaderMessage, ReaderReply } from "./worker.js";

const IDLE_MS = 5000;
/** A process that holds more than this is not reused, so the next file has room under the limit. */
const REUSABLE_BYTES = limits.readerMemoryBytes / 3;

let idle: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function take(): ChildProcess {
  const kept = idle;
  idle = undefined;
  clearTimeout(kept?.timer);
  if (kept?.child.connected && !kept.child.killed) return kept.child;
  return fork(fileURLToPath(builtFile("document-worker.js")), {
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

const SMALLER = "Split it into smaller files, or save it again.";

function ask(job: ReadJob, progress: OnProgress, stop?: AbortSignal): Promise<ReaderReply> {
  stop?.throwIfAborted();
  const child = take();
  const kill = () => child.kill("SIGKILL");
  stop?.addEventListener("abort", kill);
  child.ref();
  child.channel?.ref();
  return new Promise<ReaderReply>((resolve, reject) => {
    const deadline = setTimeout(() => {
      child.kill("SIGKILL");
      const most = `${limits.readerSeconds} seconds`;
      reject(refusal(`Reading it, or one page of it, takes over the limit of ${most}.`, SMALLER));
    }, limits.readerSeconds * 1000);
    function stopped(code: Error | number | null, signal?: string | null): void {
      clearTimeout(deadline);
      const why = code instanceof Error ? code.message : (signal ?? `exit code ${code}`);
      const hint = "Check that memory is free, then retry.";
      reject(refusal(`The process that was reading it stopped (${why}).`, hint));
    }
    function heard(message: ReaderMessage): void {
      if (message.type === "progress") {
        deadline.refresh();
        progress(message.progress);
        return;
      }
      clearTimeout(deadline);
      child.off("error", stopped).off("close", stopped).off("message", heard);
      if (message.held > REUSABLE_BYTES || message.type === "tooLarge") child.kill("SIGKILL");
      else keep(child);
      resolve(message);
    }
    child.on("error", stopped).on("close", stopped).on("message", heard);
    child.send?.(job, (error) => error && kill());
  }).finally(() => stop?.removeEventListener("abort", kill));
}

/** Files are read one at a time, so that many at once need no more memory than one. */
export const readApart: Read = async (job, progress, signal) => {
  const turn = queue.then(() => ask(job, progress, signal));
  queue = Promise.allSettled([turn]).then(() => undefined);
  const reply = await turn;
  if (reply.type === "read") return reply.document;
  if (reply.type === "refused") throw refusal(reply.reason, reply.hint);
  if (reply.type === "failed") throw new Error(reply.detail);
  const most = `${limits.readerMemoryBytes / 1e9} GB`;
  throw refusal(`Reading it takes more memory than the limit of ${most}.`, SMALLER);
};
