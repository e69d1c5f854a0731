import { createHash } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import type { Embedder } from "../../src/index.js";
import { type Corpus, embeddedText } from "./corpus.js";
import { CACHE } from "./places.js";

const BATCH = 256;

/** The real model's vectors of these texts, which are kept for the next run. */
export async function realVectors(model: Embedder, texts: string[]): Promise<Float32Array[]> {
  const cache = new DatabaseSync(join(CACHE, "embeddings.db"), { timeout: 60_000 });
  try {
    cache.exec("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)");
    const read = cache.prepare("SELECT vector FROM vectors WHERE key = ?");
    const write = cache.prepare("INSERT OR IGNORE INTO vectors VALUES (?, ?)");
    const keyOf = (text = "") => createHash("sha256").update(`${model.id}\n${text}`).digest("hex");
    const missing = texts.filter((text) => !read.get(keyOf(text)));
    for (let start = 0; start < missing.length; start += BATCH) {
      const made = await model.embedPassages(missing.slice(start, start + BATCH));
      for (const [place, { buffer, byteOffset, byteLength }] of made.entries()) {
        write.run(keyOf(missing[start + place]), new Uint8Array(buffer, byteOffset, byteLength));
      }
    }
    return texts.map(
      (text) => new Float32Array(new Uint8Array(read.get(keyOf(text)).vector).buffer),
    );
  } finally {
    cache.close();
  }
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

/** The vector of each of the first `size` passages: real for a message, and mixed for a splice. */
export async function passageVectors(corpus: Corpus, model: Embedder, size: number) {
  const real = await realVectors(model, corpus.messages.slice(0, size).map(embeddedText));
  const centre = new Float32Array(real[0]?.length ?? 0);
  for (const vector of real) {
    for (let at = 0; at < centre.length; at++) {
      centre[at] = (centre[at] ?? 0) + (vector[at] ?? 0) / real.length;
    }
  }
  return (index: number): Float32Array => {
    const [a = centre, b] = (corpus.passage(index).parents ?? [index]).map((one) => real[one]);
    if (!b) return a;
    // A plain mean would lie nearer to the centre than real vectors do.
    const mixed = new Float32Array(centre.length);
    for (let at = 0; at < mixed.length; at++) {
      const middle = centre[at] ?? 0;
      mixed[at] = middle + ((a[at] ?? 0) + (b[at] ?? 0) - 2 * middle) * Math.SQRT1_2;
    }
    const length = Math.sqrt(dot(mixed, mixed));
    for (let at = 0; at < mixed.length; at++) mixed[at] = (mixed[at] ?? 0) / length;
    return mixed;
  };
}
