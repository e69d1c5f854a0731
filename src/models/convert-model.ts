import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildEncoderGraph } from "./encoder-graph.js";
import { bytesOf, FLOAT_BYTES } from "./floats.js";
import { readModelConfig } from "./model-config.js";
import { openSession } from "./onnx-session.js";
import { MANIFEST, measureFile, PARTS, sealManifest } from "./prepared-model.js";
import { Safetensors } from "./safetensors.js";
import { readTokenizer } from "./tokenizer-file.js";
import { encodeVocabulary } from "./vocabulary.js";
import { WORD_TENSOR, writeWordTable } from "./word-table.js";

/** Writes the prepared form of the sentence-transformers model in `from` into `to`. */
export async function convertModel(id: string, from: string, to: string): Promise<void> {
  const config = readModelConfig(from);
  const { width, window, prompts } = config;
  const { rules, pieces } = readTokenizer(from, config.lowerCase);
  const weights = new Safetensors(join(from, "model.safetensors"));
  try {
    const words = weights.describe(WORD_TENSOR);
    const ids = [rules.startId, rules.endId, rules.unknownId, ...pieces.map((piece) => piece.id)];
    if (words.rowBytes !== width * FLOAT_BYTES[words.type] || ids.some((n) => n >= words.rows)) {
      throw new Error("its weights do not fit its config.json and tokenizer.json");
    }
    writeWordTable(weights, join(to, "words.bin"));
    writeFileSync(join(to, "vocabulary.bin"), encodeVocabulary(pieces));
    writeFileSync(join(to, "positions.bin"), bytesOf(positionsWithType(weights, config)));
    writeFileSync(join(to, "encoder.onnx"), buildEncoderGraph(weights, config.architecture));
    await tryGraph(join(to, "encoder.onnx"), width);
    const parts = Object.fromEntries(PARTS.map((part) => [part, measureFile(join(to, part))]));
    const manifest = { id, width, window, wordType: words.type, prompts, tokenizer: rules, parts };
    writeFileSync(join(to, MANIFEST), sealManifest(manifest));
  } finally {
    weights.close();
  }
}

/** Every token has type 0, so that embedding is added to the positions once. */
function positionsWithType(
  weights: Safetensors,
  { firstPosition, window, width }: ReturnType<typeof readModelConfig>,
): Float32Array {
  const type = weights.floats("embeddings.token_type_embeddings.weight");
  const positions = weights
    .floats("embeddings.position_embeddings.weight")
    .subarray(firstPosition * width, (firstPosition + window) * width);
  if (positions.length < window * width) throw new Error("it has too few position embeddings");
  return positions.map((value, index) => value + (type[index % width] ?? 0));
}

async function tryGraph(path: string, width: number): Promise<void> {
  const session = await openSession(path);
  try {
    const vector = await session.run(new Float32Array(2 * width), width);
    if (!vector.every(Number.isFinite)) throw new Error("its weights are damaged");
  } finally {
    await session.close();
  }
}
