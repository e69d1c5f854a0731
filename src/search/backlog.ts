import { passageMasker } from "../core/indexing/masked-passages.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { AcervoError, asWarning } from "../errors.js";
import type { Embedder } from "../models/embedder.js";
import { embeddedText } from "../storage/passage-identity.js";
import type { VectorModel } from "../storage/passage-index.js";
import { mask } from "../text/secrets/mask.js";

const BATCH = 128;
/** While one batch is stored, the workers have the next. */
const LANES = 2;

/** The embedder failed, as opposed to the index. Search goes on by keywords. */
export class ModelFault extends Error {
  constructor(cause: unknown) {
    const message = cause instanceof Error ? cause.message : String(cause);
    super(cause instanceof AcervoError ? asWarning(cause) : message, { cause });
  }
}

export interface ReadyModel extends VectorModel {
  embedder: Embedder;
}

function isSound(vector: Float32Array | undefined): vector is Float32Array {
  if (!vector?.length) return false;
  for (let at = 0; at < vector.length; at++) if (!Number.isFinite(vector[at])) return false;
  return true;
}

async function askModel<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    throw new ModelFault(error);
  }
}

/**
 * Embeds a query. Only when that has worked, and shown the width, are the vectors of another model
 * dropped, so a mistyped model name costs nothing.
 */
export async function embedQuery(workspace: Workspace, embedder: Embedder, query: string) {
  const [stored, vector] = await Promise.all([
    workspace.engine.passages.model(),
    askModel(() => embedder.embedQuery(mask(query))),
  ]);
  if (!isSound(vector)) throw new ModelFault("The model gave a vector that is not numbers.");
  const model: ReadyModel = { id: embedder.id, width: vector.length, embedder };
  const isNew = stored?.id !== model.id || stored.width !== model.width;
  if (isNew) await workspace.transact((tx) => tx.passages.useModel(model));
  return { model, vector: Float32Array.from(vector), isNew };
}

export async function readyModel(workspace: Workspace, embedder: Embedder): Promise<ReadyModel> {
  return (await embedQuery(workspace, embedder, "memory")).model;
}

/** A refused passage stays in the backlog and is offered again, which is not worth a warning each time. */
const warned = new WeakSet<Embedder>();

/** Returns how many passages gained a vector, or undefined if there was nothing to take. */
async function embedBatch(workspace: Workspace, model: ReadyModel, among: number[] | undefined) {
  const claimed = await workspace.transact((tx) => tx.passages.claim(BATCH, among));
  if (claimed.length === 0) return undefined;
  const masked = await passageMasker(
    workspace.db,
    claimed.map(({ item }) => item),
  );
  const texts = new Map(
    claimed.flatMap((one) => {
      const whole = { ...one, text: masked(one.item, one.text) };
      return one.parts.map(([content, start]) => [content, embeddedText(whole, start)] as const);
    }),
  );
  const refused = new Map<number, string>();
  const made = await askModel(() =>
    model.embedder.embedPassages([...texts.values()].map(mask), (at, why) => refused.set(at, why)),
  );
  const [reason] = refused.values();
  if (reason && !warned.has(model.embedder)) {
    warned.add(model.embedder);
    workspace.warn(`A passage was refused, and is found by its words alone. ${reason}`);
  }
  const vectors = new Map<string, Float32Array>();
  for (const [at, content] of [...texts.keys()].entries()) {
    if (refused.has(at)) continue;
    const vector = made[at];
    if (!isSound(vector) || vector.length !== model.width) {
      throw new ModelFault(`The model did not give ${model.width} numbers for every text.`);
    }
    vectors.set(content, vector);
  }
  const stored = await workspace.transact((tx) => tx.passages.storeVectors(model, vectors));
  if (stored === undefined) throw new ModelFault("The model was changed while it was at work.");
  return stored;
}

interface Job {
  /** The passages to embed. Without them: all that no other process has taken. */
  among?: number[];
  /** No batch starts after this time. */
  deadline?: number;
  onStored?(count: number): void;
}

/** Embeds passages that have no vector, newest first, and then windows. The write lock is free meanwhile. */
export async function embedBacklog(workspace: Workspace, model: ReadyModel, job: Job = {}) {
  const { deadline = Infinity, onStored } = job;
  const waiting = job.among && [...job.among];
  const faults: unknown[] = [];
  const lane = async () => {
    while (faults.length === 0 && waiting?.length !== 0 && Date.now() < deadline) {
      if (workspace.closing.signal.aborted) return;
      const stored = await embedBatch(workspace, model, waiting?.splice(0, BATCH));
      if (stored !== undefined) onStored?.(stored);
      else if (!waiting) return;
      // An embedder that answers at once must not keep other calls from their turn.
      await new Promise(setImmediate);
    }
  };
  const lanes = Array.from({ length: LANES }, () => lane().catch((error) => faults.push(error)));
  await Promise.all(lanes);
  if (faults.length > 0) throw faults[0];
}

/** Runs `work` unless another process is embedding for the workspace. */
export async function asEmbedder(
  workspace: Workspace,
  work: () => Promise<void>,
): Promise<boolean> {
  const { shared, engine } = workspace;
  if (shared.isEmbedder) return work().then(() => true);
  const done = await engine.claim("embedding", async () => {
    shared.isEmbedder = true;
    await work().finally(() => {
      shared.isEmbedder = false;
    });
    return true;
  });
  return done ?? false;
}

/** Runs `work`, and shows the passages that it reports as progress towards `total`. */
export async function withProgress(
  workspace: Workspace,
  total: number,
  work: (onStored: (count: number) => void) => Promise<void>,
): Promise<void> {
  const report = (done: number) =>
    workspace.progress({ task: "Embedding passages", done, total, unit: "items" });
  let done = 0;
  report(0);
  try {
    await work((count) => {
      done += count;
      if (done < total) report(done);
    });
  } finally {
    report(total);
  }
}
