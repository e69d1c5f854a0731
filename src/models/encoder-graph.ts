import { OnnxGraph } from "./onnx-graph.js";
import type { Safetensors } from "./safetensors.js";

export interface Architecture {
  layers: number;
  heads: number;
  epsilon: number;
  pooling: "cls" | "mean" | "max";
}

/** At ±127, AVX2's 16-bit sums of two products saturate and silently ruin the vectors. */
const WEIGHT_RANGE = 63;

/**
 * A BERT encoder as an ONNX model. Its input `tokens` is [1, tokens, width], the sums of word,
 * position and type embeddings. Its output `vector` is pooled, and not yet of unit length.
 */
export function buildEncoderGraph(
  weights: Safetensors,
  { layers, heads, epsilon, pooling }: Architecture,
  precision: "int8" | "float32" = "int8",
): Buffer {
  const graph = new OnnxGraph();
  const stored = (name: string) => graph.constant(weights.floats(name));

  function normalize(input: string, name: string): string {
    const inputs = [input, stored(`${name}.LayerNorm.weight`), stored(`${name}.LayerNorm.bias`)];
    return graph.node("LayerNormalization", inputs, { epsilon: { float: epsilon } });
  }

  function linear(input: string, name: string): string {
    const matrix = weights.floats(`${name}.weight`);
    const outputs = weights.describe(`${name}.weight`).rows;
    const inputs = matrix.length / outputs;
    const bias = stored(`${name}.bias`);
    if (precision === "float32") {
      const transposed = graph.node("Transpose", [graph.constant(matrix, [outputs, inputs])]);
      return graph.node("Add", [graph.node("MatMul", [input, transposed]), bias]);
    }
    const { values, scales } = quantizeTransposed(matrix, outputs, inputs);
    const operands = [graph.constant(values, [inputs, outputs]), graph.constant(scales)];
    return graph.node("DynamicQuantizeMatMul", [input, ...operands, "", bias]);
  }

  /** The layer's output for the tokens of `queries`, which attend to those of `all`. */
  function layer(queries: string, all: string, name: string): string {
    const projections = [
      linear(queries, `${name}.attention.self.query`),
      linear(all, `${name}.attention.self.key`),
      linear(all, `${name}.attention.self.value`),
    ];
    const attended = graph.node("MultiHeadAttention", projections, { num_heads: heads });
    const mixed = addAndNormalize(attended, queries, `${name}.attention.output`);
    const expanded = graph.node("Gelu", [linear(mixed, `${name}.intermediate.dense`)]);
    return addAndNormalize(expanded, mixed, `${name}.output`);
  }

  function addAndNormalize(input: string, residual: string, name: string): string {
    return normalize(graph.node("Add", [linear(input, `${name}.dense`), residual]), name);
  }

  let hidden = normalize("tokens", "embeddings");
  for (let index = 0; index < layers; index++) {
    // CLS pooling reads only the first token, so the last layer computes no other.
    const firstOnly = pooling === "cls" && index === layers - 1;
    const queries = firstOnly
      ? graph.node("Gather", [hidden, graph.integers(0)], { axis: 1 })
      : hidden;
    hidden = layer(queries, hidden, `encoder.layer.${index}`);
  }
  graph.node(pooling === "max" ? "ReduceMax" : "ReduceMean", [hidden], { axes: [1] }, "vector");
  return graph.serialize("tokens", "vector");
}

/** Turns PyTorch's [outputs, inputs] into [inputs, outputs], with a scale for each column. */
function quantizeTransposed(matrix: Float32Array, outputs: number, inputs: number) {
  const values = new Int8Array(matrix.length);
  const scales = new Float32Array(outputs);
  for (let column = 0; column < outputs; column++) {
    const weights = matrix.subarray(column * inputs, (column + 1) * inputs);
    const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
    const scale = largest / WEIGHT_RANGE || 1;
    scales[column] = scale;
    weights.forEach((weight, row) => {
      values[row * outputs + column] = Math.round(weight / scale);
    });
  }
  return { values, scales };
}
