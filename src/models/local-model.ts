import { isMainThread } from "node:worker_threads";
import type { OnProgress } from "../progress.js";
import { type Encoder, openEncoder } from "./encoder.js";
import type { ModelSource } from "./model-source.js";
import { RuntimeUnavailable } from "./onnx-session.js";
import { checkPrepared, UnpreparedModel } from "./prepared-model.js";
import type { Role } from "./worker-messages.js";
import { WorkerPool } from "./worker-pool.js";
import { closedError, WorkerProcess } from "./worker-process.js";

/** About as much work as starting a child takes. More would block this thread for too long. */
const IN_PROCESS = { texts: 8, characters: 2000 };
/** After a slow failure, calls fail at once for a while, so each search need not wait it out. */
const SLOW_FAILURE_MS = 4000;
const RETRY_AFTER_MS = 30_000;

/** A model on this machine: fetched, mended and run wherever the work fits best. */
export class LocalModel {
  readonly #source: ModelSource;
  readonly #onProgress: OnProgress;
  readonly #pool: WorkerPool;
  // The addon loads only once in a process, so worker threads leave it to the main one.
  #runsHere = isMainThread;
  #encoder: Promise<Encoder> | undefined;
  #preparer: WorkerProcess | undefined;
  #preparing: Promise<void> | undefined;
  #failure: { error: unknown; until: number } | undefined;
  #checked = false;
  #closed = false;

  constructor(source: ModelSource, onProgress: OnProgress) {
    this.#source = source;
    this.#onProgress = onProgress;
    this.#pool = new WorkerPool(source);
  }

  async embed(texts: string[], role: Role): Promise<Float32Array[]> {
    if (this.#preparing) await this.#preparing;
    try {
      return await this.#run(texts, role);
    } catch (error) {
      if (!(error instanceof UnpreparedModel)) throw error;
      this.#preparing ??= this.#prepare(error).finally(() => {
        this.#preparing = undefined;
      });
      await this.#preparing;
      return this.#run(texts, role);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#preparer?.stop(), this.#unload(closedError())]);
  }

  async #run(texts: string[], role: Role): Promise<Float32Array[]> {
    if (this.#closed) throw closedError();
    if (this.#runsHere && (role === "query" || isHandful(texts))) {
      try {
        this.#encoder ??= openEncoder(this.#source).catch((error) => {
          this.#encoder = undefined;
          throw error;
        });
        return await this.#encoder.then((encoder) => encoder.embed(texts, role));
      } catch (error) {
        if (!(error instanceof RuntimeUnavailable)) throw error;
        this.#runsHere = false;
        return this.#run(texts, role);
      }
    }
    // Saves starting workers only to hear from each that there is no model.
    if (!this.#checked) checkPrepared(this.#source, "quick");
    this.#checked = true;
    return this.#pool.embed(texts, role);
  }

  /** Runs in a child of its own, which takes the large heap that it needs away with it. */
  async #prepare(reason: UnpreparedModel): Promise<void> {
    await this.#unload(reason);
    if (this.#closed) throw closedError();
    if (this.#failure && Date.now() < this.#failure.until) throw this.#failure.error;
    const started = Date.now();
    this.#preparer = new WorkerProcess({ onProgress: this.#onProgress });
    try {
      await this.#preparer.call({ type: "prepare", source: this.#source });
    } catch (error) {
      const slow = Date.now() - started > SLOW_FAILURE_MS;
      if (slow) this.#failure = { error, until: Date.now() + RETRY_AFTER_MS };
      throw error;
    } finally {
      await this.#preparer.stop();
    }
  }

  async #unload(reason: Error): Promise<void> {
    const opening = this.#encoder;
    this.#encoder = undefined;
    this.#checked = false;
    // A failure to open has already reached the call that asked for it.
    const [opened] = await Promise.allSettled([opening, this.#pool.stop(reason)]);
    if (opened.status === "fulfilled") await opened.value?.close();
  }
}

function isHandful(texts: string[]): boolean {
  const characters = texts.reduce((sum, text) => sum + text.length, 0);
  return texts.length <= IN_PROCESS.texts && characters <= IN_PROCESS.characters;
}
