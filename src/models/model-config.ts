import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { decodeText } from "../text/decode.js";
import type { Architecture } from "./encoder-graph.js";

const count = z.int().positive();

const encoderSchema = z.object({
  model_type: z.enum(["bert", "xlm-roberta"]),
  hidden_act: z.literal("gelu").optional(),
  position_embedding_type: z.literal("absolute").optional(),
  hidden_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  max_position_embeddings: count,
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().nullish(),
});
const modulesSchema = z.array(
  z.object({ type: z.string().regex(/\.(Transformer|Pooling|Normalize)$/, "unsupported module") }),
);
const poolingSchema = z.record(z.string(), z.unknown());
const inputSchema = z.object({
  max_seq_length: count.nullish(),
  do_lower_case: z.boolean().default(false),
});
const promptsSchema = z.object({
  prompts: z.record(z.string(), z.string()).nullish(),
  default_prompt_name: z.string().nullish(),
});

const poolings: Record<string, Architecture["pooling"]> = {
  cls: "cls",
  mean: "mean",
  max: "max",
  pooling_mode_cls_token: "cls",
  pooling_mode_mean_tokens: "mean",
  pooling_mode_mean_sqrt_len_tokens: "mean",
  pooling_mode_max_tokens: "max",
};

/** Reads one of a model's JSON files. `absent` stands in for a file that it may lack. */
export function readModelJson<T>(
  folder: string,
  name: string,
  schema: z.ZodType<T>,
  absent?: unknown,
): T {
  const path = join(folder, name);
  if (absent !== undefined && !existsSync(path)) return schema.parse(absent);
  const bytes = readFileSync(path);
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes));
  } catch (cause) {
    throw new Error(`${name} is not JSON`, { cause });
  }
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Error(`${name}, at ${issue?.path.join(".") || "its top"}: ${issue?.message}`);
}

export function readModelConfig(folder: string) {
  const encoder = readModelJson(folder, "config.json", encoderSchema);
  readModelJson(folder, "modules.json", modulesSchema, []);
  const input = readModelJson(folder, "sentence_bert_config.json", inputSchema, {});
  // XLM-R numbers positions from just past its padding id.
  const firstPosition = encoder.model_type === "bert" ? 0 : (encoder.pad_token_id ?? 1) + 1;
  const positions = encoder.max_position_embeddings - firstPosition;
  const architecture: Architecture = {
    layers: encoder.num_hidden_layers,
    heads: encoder.num_attention_heads,
    epsilon: encoder.layer_norm_eps,
    pooling: readPooling(folder),
  };
  return {
    architecture,
    width: encoder.hidden_size,
    firstPosition,
    // Attention's memory grows with the square of the window, and passages are shorter than this.
    window: Math.min(input.max_seq_length ?? positions, positions, 1024),
    lowerCase: input.do_lower_case,
    prompts: readPrompts(folder),
  };
}

function readPooling(folder: string): Architecture["pooling"] {
  const name = "1_Pooling/config.json";
  const config = readModelJson(folder, name, poolingSchema, { pooling_mode: "mean" });
  const flags = Object.keys(config).filter((key) => key.startsWith("pooling_mode_") && config[key]);
  const pooling = poolings[String(config.pooling_mode ?? flags)];
  if (!pooling || config.include_prompt === false) {
    throw new Error(`${name} asks for a pooling other than plain CLS, mean or max`);
  }
  return pooling;
}

function readPrompts(folder: string): { query: string; passage: string } {
  const config = readModelJson(folder, "config_sentence_transformers.json", promptsSchema, {});
  const prompts = config.prompts ?? {};
  const fallback = prompts[config.default_prompt_name ?? ""] ?? "";
  return {
    query: prompts.query ?? fallback,
    passage:
      prompts.document || (prompts.passage ?? prompts.corpus ?? prompts.document ?? fallback),
  };
}
