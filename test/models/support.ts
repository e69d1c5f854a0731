import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { download } from "../../src/models/download.js";
import { createEmbedder } from "../../src/models/embeddings.js";
import { modelsFolder } from "../../src/models/model-source.js";

export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "acervo-models-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function embedderFor(settings, onProgress?) {
  const embedder = createEmbedder({ provider: "local", ...settings }, onProgress);
  onTestFinished(() => embedder.close());
  return embedder;
}

export async function serve(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** A folder of a model's original files, fetched once into the user's model cache. */
export async function originals(model, names) {
  const folder = join(modelsFolder(), "test-references", model);
  for (const name of names) {
    const path = join(folder, name);
    const url = `${process.env.HF_ENDPOINT || "https://huggingface.co"}/${model}/resolve/main/${name}`;
    const found = existsSync(path) || (await download({ url, path, patienceMs: 120_000 }));
    if (!found) throw new Error(`${url} is not served`);
  }
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The files of a one-layer BERT with arbitrary weights. */
export function tinyModel(config = {}) {
  const words = ["[UNK]", "[CLS]", "[SEP]", "red", "green", "blue", "find", "text"];
  return {
    "config.json": JSON.stringify({
      model_type: "bert",
      hidden_size: 8,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      max_position_embeddings: 16,
      ...config,
    }),
    "tokenizer.json": JSON.stringify({
      added_tokens: words.slice(0, 3).map((content, id) => ({ id, content, special: true })),
      normalizer: null,
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
      model: {
        type: "WordPiece",
        unk_token: "[UNK]",
        continuing_subword_prefix: "##",
        vocab: Object.fromEntries(words.map((word, id) => [word, id])),
      },
    }),
    "model.safetensors": tinyWeights(),
  };
}

function tinyWeights() {
  const shapes = {
    "embeddings.word_embeddings.weight": [8, 8],
    "embeddings.position_embeddings.weight": [16, 8],
    "embeddings.token_type_embeddings.weight": [2, 8],
  };
  const layer = "encoder.layer.0";
  const projections = ["query", "key", "value"].map((name) => `attention.self.${name}`);
  const denses = ["attention.output.dense", "intermediate.dense", "output.dense"];
  for (const name of [...projections, ...denses]) {
    shapes[`${layer}.${name}.weight`] = [8, 8];
    shapes[`${layer}.${name}.bias`] = [8];
  }
  for (const name of ["embeddings", `${layer}.attention.output`, `${layer}.output`]) {
    shapes[`${name}.LayerNorm.weight`] = [8];
    shapes[`${name}.LayerNorm.bias`] = [8];
  }
  const header = {};
  let end = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    const start = end;
    end += shape.reduce((bytes, size) => bytes * size, 4);
    header[name] = { dtype: "F32", shape, data_offsets: [start, end] };
  }
  const json = Buffer.from(JSON.stringify(header));
  const values = Float32Array.from({ length: end / 4 }, (_, i) => Math.sin(i * i));
  const length = BigUint64Array.of(BigInt(json.length));
  return Buffer.concat([Buffer.from(length.buffer), json, Buffer.from(values.buffer)]);
}
