import { availableParallelism } from "node:os";
import type { ModelSource } from "./model-source.js";
import type { Role } from "./worker-messages.js";
import { closedError, WorkerCrashed, WorkerProcess } from "./worker-process.js";

const MAX_WORKERS = 8;
/** More gain little on one short text. */
const MAX_THREADS = 4;
/** A worker has its next job at hand, so it never waits for a busy parent. */
const JOBS_PER_WORKER = 2;
/** Tens of milliseconds of work: far more than a message costs, and little to wait for. */
const JOB_CHARACTERS = 1000;
/** What running the model on any text costs, in characters. */
const TEXT_OVERHEAD = 20;
/** No model reads further, so the rest is not sent. */
const MAX_CHARACTERS = 32_768;
const MAX_CRASHES = 2;

interface Batch {
  role: Role;
  /** Texts not yet handed out, shortest first, so that the workers finish together. */
  waiting: { index: number; text: string }[];
  vectors: Float32Array[];
  remaining: number;
  crashes: number;
  resolve(vectors: Float32Array[]): void;
  reject(error: unknown): void;
}

let isInBackground = false;

/** From now on this process embeds in one child, at low priority, as nobody is waiting for it. */
export function embedInBackground(): void {
  isInBackground = true;
}

/** Embeds in child processes, started as the work calls for them: as a rule, one for each core. */
export class WorkerPool {
  readonly #source: ModelSource;
  readonly #batches = new Set<Batch>();
  #workers: WorkerProcess[] = [];

  constructor(source: ModelSource) {
    this.#source = source;
  }

  embed(texts: string[], role: Role): Promise<Float32Array[]> {
    const waiting = texts
      .map((text, index) => ({ index, text: text.slice(0, MAX_CHARACTERS) }))
      .sort((a, b) => a.text.length - b.text.length);
    return new Promise((resolve, reject) => {
      const vectors = new Array<Float32Array>(texts.length);
      const remaining = texts.length;
      this.#batches.add({ role, waiting, vectors, remaining, crashes: 0, resolve, reject });
      this.#dispatch();
    });
  }

  /** Fails the calls under way with `reason`, and ends the workers. */
  async stop(reason: Error = closedError()): Promise<void> {
    for (const batch of this.#batches) batch.reject(reason);
    this.#batches.clear();
    await Promise.all(this.#workers.splice(0).map((worker) => worker.stop(reason)));
  }

  #dispatch(): void {
    for (let batch = this.#nextBatch(); batch; batch = this.#nextBatch()) {
      try {
        const worker = this.#freeWorker();
        if (!worker) return;
        void this.#runJob(worker, batch);
      } catch (error) {
        this.#abandon(batch, error);
      }
    }
  }

  /** Queries go first, since someone waits for them. */
  #nextBatch(): Batch | undefined {
    const open = [...this.#batches].filter((batch) => batch.waiting.length > 0);
    return open.find((batch) => batch.role === "query") ?? open[0];
  }

  #freeWorker(): WorkerProcess | undefined {
    this.#workers = this.#workers.filter((worker) => worker.alive).sort((a, b) => a.load - b.load);
    const [least] = this.#workers;
    const cores = availableParallelism();
    const size = Math.min(cores > 2 ? cores - 1 : cores, MAX_WORKERS);
    if (least?.load !== 0 && this.#workers.length < (isInBackground ? 1 : size)) {
      this.#workers.push(
        new WorkerProcess(
          isInBackground ? { threads: Math.min(size, MAX_THREADS), isGentle: true } : {},
        ),
      );
      return this.#workers.at(-1);
    }
    return least && least.load < JOBS_PER_WORKER ? least : undefined;
  }

  async #runJob(worker: WorkerProcess, batch: Batch): Promise<void> {
    const job = takeJob(batch.waiting);
    try {
      const texts = job.map((item) => item.text);
      const { role } = batch;
      const vectors = await worker.call({ type: "embed", source: this.#source, texts, role });
      for (const [position, { index }] of job.entries()) {
        const vector = vectors[position];
        if (!vector) throw new WorkerCrashed("its reply was incomplete");
        batch.vectors[index] = vector;
      }
      batch.remaining -= job.length;
      if (batch.remaining === 0 && this.#batches.delete(batch)) batch.resolve(batch.vectors);
    } catch (error) {
      const retry = error instanceof WorkerCrashed && batch.crashes < MAX_CRASHES * JOBS_PER_WORKER;
      batch.crashes++;
      if (retry) batch.waiting.push(...job);
      else this.#abandon(batch, error);
    }
    this.#dispatch();
  }

  #abandon(batch: Batch, error: unknown): void {
    this.#batches.delete(batch);
    batch.reject(error);
  }
}

function takeJob(waiting: Batch["waiting"]): Batch["waiting"] {
  const job: Batch["waiting"] = [];
  for (let size = 0; size < JOB_CHARACTERS; ) {
    const item = waiting.pop();
    if (!item) break;
    job.push(item);
    size += item.text.length + TEXT_OVERHEAD;
  }
  return job;
}
