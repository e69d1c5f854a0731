import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_MODEL } from "../../src/models/embeddings.js";
import { buildEncoderGraph } from "../../src/models/encoder-graph.js";
import { decodeFloats } from "../../src/models/floats.js";
import { openSession } from "../../src/models/onnx-session.js";
import { Safetensors } from "../../src/models/safetensors.js";
import { SmallTokenizer } from "../../src/models/small-tokenizer.js";
import { readTokenizer } from "../../src/models/tokenizer-file.js";
import { encodeVocabulary, Vocabulary } from "../../src/models/vocabulary.js";
import { cosine, embedderFor, originals, scratch } from "./support.js";

const MINILM = "sentence-transformers/all-MiniLM-L6-v2";

async function fullTokenizer(model) {
  const folder = await originals(model, ["tokenizer.json"]);
  return new Tokenizer(JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8")), {});
}

describe("the encoder graph, against MiniLM's published ONNX export", () => {
  const text = "The billing service moved to PostgreSQL after the outage in March.";

  async function reference() {
    const { InferenceSession, Tensor } = createRequire(import.meta.url)("onnxruntime-node");
    const { ids } = (await fullTokenizer(MINILM)).encode(text);
    const folder = await originals("Xenova/all-MiniLM-L6-v2", ["onnx/model.onnx"]);
    const session = await InferenceSession.create(join(folder, "onnx/model.onnx"));
    const tensor = (pick) =>
      new Tensor("int64", BigInt64Array.from(ids.map(pick), BigInt), [1, ids.length]);
    const output = await session.run({
      input_ids: tensor((id) => id),
      attention_mask: tensor(() => 1),
      token_type_ids: tensor(() => 0),
    });
    await session.release();
    const states = output.last_hidden_state.data;
    const columns = Array.from({ length: 384 }, (_, i) => ids.map((_, t) => states[t * 384 + i]));
    const pooled = {
      cls: columns.map((column) => column[0]),
      mean: columns.map((column) => column.reduce((a, b) => a + b)),
      max: columns.map((column) => Math.max(...column)),
    };
    return { ids, pooled };
  }

  test.each(["mean", "cls", "max"])("unquantised, %s pooling agrees", async (pooling) => {
    const { ids, pooled } = await reference();
    const folder = await originals(MINILM, ["model.safetensors"]);
    const weights = new Safetensors(join(folder, "model.safetensors"));
    const [words, positions, types] = ["word", "position", "token_type"].map((name) =>
      weights.floats(`embeddings.${name}_embeddings.weight`),
    );
    const tokens = new Float32Array(ids.length * 384).map(
      (_, at) =>
        words[ids[Math.floor(at / 384)] * 384 + (at % 384)] + positions[at] + types[at % 384],
    );
    const path = join(scratch(), "encoder.onnx");
    const architecture = { layers: 6, heads: 12, epsilon: 1e-12, pooling };
    writeFileSync(path, buildEncoderGraph(weights, architecture, "float32"));
    weights.close();
    const session = await openSession(path);
    expect(cosine(await session.run(tokens, 384), pooled[pooling])).toBeGreaterThan(0.99999);
    await session.close();
  });

  test("named from the hub and quantised, it stays close", async () => {
    const { pooled } = await reference();
    const vector = await embedderFor({ model: MINILM }).embedQuery(text);
    expect(cosine(vector, pooled.mean)).toBeGreaterThan(0.98);
  });
});

test.each([DEFAULT_MODEL, MINILM])(
  "the small tokenizer equals the full one of %s",
  async (model) => {
    const full = await fullTokenizer(model);
    const { rules, pieces } = readTokenizer(await originals(model, ["tokenizer.json"]), false);
    const small = new SmallTokenizer(rules, new Vocabulary(encodeVocabulary(pieces)));
    const samples =
      "the Unbelievable lockAccount facturación ¿Dónde? Straße İstanbul привет 我们使用数据库 " +
      "データベース 안녕하세요 مرحبا नमस्ते สวัสดี Động 🎉 👩‍💻 ﬁ ① 2026.4.10 src/a.ts __proto__ ## ▁";
    const fragment = fc.oneof(
      fc.constantFrom(...samples.split(" ")),
      fc.constantFrom(" ", " ", "  ", "\n", "\t", "\u00a0"),
      fc.string({ unit: "binary", maxLength: 4 }),
      fc.nat(pieces.length - 1).map((index) => pieces[index].text),
    );
    const text = fc
      .array(fragment, { maxLength: 30, size: "max" })
      .map((all) => all.join("").trim());
    fc.assert(
      fc.property(text, (sample) => {
        const { ids } = full.encode(sample);
        expect(small.encode(sample, 512)).toEqual(ids);
        expect(small.encode(sample, 20)).toEqual([...ids.slice(0, -1).slice(0, 19), ids.at(-1)]);
      }),
      { seed: 7, numRuns: 500 },
    );
    expect(small.encode("a </s> [SEP] b", 512).slice(0, -1)).not.toContain(rules.endId);
  },
);

test("both kinds of 16-bit weights are widened exactly", () => {
  const widen = (type, ...bits) => [
    ...decodeFloats(new Uint8Array(Uint16Array.from(bits).buffer), type),
  ];
  expect(widen("F16", 0x3c00, 0xc100, 0x0001, 0x7bff)).toEqual([1, -2.5, 2 ** -24, 65504]);
  expect(widen("BF16", 0x3f80, 0xc020)).toEqual([1, -2.5]);
});
