import { readFileSync } from "node:fs";
import { decodeFloats } from "./floats.js";
import type { ModelSource } from "./model-source.js";
import { openSession } from "./onnx-session.js";
import { checkPrepared, partPath } from "./prepared-model.js";
import { SmallTokenizer } from "./small-tokenizer.js";
import { unitVector } from "./unit-vector.js";
import { Vocabulary } from "./vocabulary.js";
import { WordTable } from "./word-table.js";
import type { Role } from "./worker-messages.js";

export interface Encoder {
  embed(texts: string[], role: Role): Promise<Float32Array[]>;
  /** Waits for the calls under way. */
  close(): Promise<void>;
}

/** Runs a prepared model on this thread. */
export async function openEncoder(source: ModelSource, threads = 1): Promise<Encoder> {
  const { width, window, wordType, prompts, tokenizer: rules } = checkPrepared(source, "quick");
  const session = await openSession(partPath(source, "encoder.onnx"), threads);
  const vocabulary = new Vocabulary(readFileSync(partPath(source, "vocabulary.bin")));
  const tokenizer = new SmallTokenizer(rules, vocabulary);
  const positions = decodeFloats(readFileSync(partPath(source, "positions.bin")), "F32");
  const words = new WordTable(partPath(source, "words.bin"), wordType, width);
  const tokens = new Float32Array(window * width);

  // Activations are quantised over the whole input, so texts in one run would alter each other.
  async function embedOne(text: string): Promise<Float32Array> {
    const ids = tokenizer.encode(text, window);
    for (const [position, id] of ids.entries()) {
      words.read(id, tokens.subarray(position * width, (position + 1) * width));
    }
    for (let i = 0; i < ids.length * width; i++) tokens[i] = (tokens[i] ?? 0) + (positions[i] ?? 0);
    const vector = unitVector(await session.run(tokens.subarray(0, ids.length * width), width));
    if (!vector) throw new Error(`The model ${source.name} gave no usable vector.`);
    return vector;
  }

  // Calls take turns because they share `tokens`.
  let turn: Promise<unknown> = Promise.resolve();
  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = turn.then(work);
    turn = Promise.allSettled([result]);
    return result;
  }

  return {
    embed: (texts, role) =>
      inTurn(async () => {
        const vectors: Float32Array[] = [];
        for (const text of texts) vectors.push(await embedOne(prompts[role] + text));
        return vectors;
      }),
    close: () =>
      inTurn(async () => {
        words.close();
        await session.close();
      }),
  };
}
