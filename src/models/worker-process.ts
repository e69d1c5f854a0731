import { type ChildProcess, fork } from "node:child_process";
import { Socket } from "node:net";
import { fileURLToPath } from "node:url";
import { builtFile } from "../built-file.js";
import { AcervoError, errorOf } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { UnpreparedModel } from "./prepared-model.js";
import type { WorkerReply, WorkerRequest } from "./worker-messages.js";

const IDLE_MS = 10_000;

export class WorkerCrashed extends AcervoError {
  constructor(reason: string) {
    const hint = { step: "doctor", advice: "Check that memory is free and try again." } as const;
    super("unexpected", `An embedding process stopped (${reason}).`, hint);
  }
}

export function closedError(): AcervoError {
  const message = "The embedding model was closed before its work was done.";
  return new AcervoError("conflict", message, "Wait for calls to end before closing.");
}

interface Options {
  onProgress?: OnProgress;
  threads?: number;
  /** It runs at low priority. */
  isGentle?: boolean;
}

interface Call {
  resolve(vectors: Float32Array[]): void;
  reject(error: Error): void;
}

/** One child process. It holds its parent open only while it has work, and ends when idle. */
export class WorkerProcess {
  alive = true;
  readonly #child: ChildProcess;
  readonly #calls: Call[] = [];
  readonly #ended: Promise<void>;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor({ onProgress, threads = 1, isGentle = false }: Options = {}) {
    const child = fork(
      fileURLToPath(builtFile("embed-worker.js")),
      [String(threads), String(isGentle)],
      {
        // Nearly all of a worker's garbage dies young, and a larger nursery only costs memory.
        execArgv: ["--max-semi-space-size=2"],
        stdio: ["ignore", "ignore", "pipe", "ipc"],
        serialization: "advanced",
      },
    );
    this.#child = child;
    let complaint = "";
    child.stderr?.on("data", (chunk) => {
      complaint ||= /^.{0,40}(Error|ERROR).{0,200}/m.exec(String(chunk))?.[0] ?? "";
    });
    if (child.stderr instanceof Socket) child.stderr.unref();
    child.on("message", (reply: WorkerReply) => {
      if (reply.type === "progress") onProgress?.(reply.progress);
      else this.#settle(reply);
    });
    this.#ended = new Promise((resolve) => {
      const end = (reason: string) => {
        this.#fail(new WorkerCrashed(reason));
        resolve();
      };
      child.on("error", (error) => end(error.message));
      child.on("exit", (code, signal) => end(complaint || (signal ?? `exit code ${code}`)));
    });
  }

  /** How many requests wait for their reply. */
  get load(): number {
    return this.#calls.length;
  }

  call(request: WorkerRequest): Promise<Float32Array[]> {
    clearTimeout(this.#idleTimer);
    this.#child.ref();
    this.#child.channel?.ref();
    return new Promise((resolve, reject) => {
      this.#calls.push({ resolve, reject });
      // A child that can't be written to is ended, and its exit fails the calls.
      this.#child.send?.(request, (error) => error && this.#child.kill("SIGKILL"));
    });
  }

  async stop(reason: Error = closedError()): Promise<void> {
    this.#fail(reason);
    this.#child.ref();
    this.#child.kill("SIGKILL");
    await this.#ended;
  }

  #settle(reply: Exclude<WorkerReply, { type: "progress" }>): void {
    const call = this.#calls.shift();
    if (!call) return;
    // Received arrays are views into the channel's buffer. Callers expect to own theirs.
    if (reply.type === "done") call.resolve(reply.vectors.map((vector) => vector.slice()));
    else if (reply.type === "unprepared") call.reject(new UnpreparedModel(reply.detail));
    else call.reject(errorOf(reply));
    if (this.load > 0) return;
    this.#child.unref();
    this.#child.channel?.unref();
    this.#idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
  }

  #fail(error: Error): void {
    this.alive = false;
    clearTimeout(this.#idleTimer);
    for (const call of this.#calls.splice(0)) call.reject(error);
  }
}
