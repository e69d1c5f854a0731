import { Tokenizer } from "@huggingface/tokenizers";
import * as z from "zod";
import { readModelJson } from "./model-config.js";
import type { TokenizerRules } from "./small-tokenizer.js";
import type { Piece } from "./vocabulary.js";

const modelSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("Unigram"),
    unk_id: z.int(),
    vocab: z.array(z.tuple([z.string(), z.number()])),
  }),
  z.object({
    type: z.literal("WordPiece"),
    unk_token: z.string(),
    continuing_subword_prefix: z.string(),
    max_input_chars_per_word: z.int().default(100),
    vocab: z.record(z.string(), z.int()),
  }),
]);

/** Older files leave the model's type to be told from its fields. */
function withType(model: unknown): unknown {
  if (typeof model !== "object" || model === null || "merges" in model) return model;
  return { type: "unk_id" in model ? "Unigram" : "WordPiece", ...model };
}

const fileSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  normalizer: z.unknown(),
  pre_tokenizer: z.unknown(),
  post_processor: z.unknown(),
  model: z.preprocess(withType, modelSchema),
});
type TokenizerFile = z.infer<typeof fileSchema>;

/** Splits a model's tokenizer.json into its small rules and its large vocabulary. */
export function readTokenizer(
  folder: string,
  lowerCase: boolean,
): { rules: TokenizerRules; pieces: Piece[] } {
  const file = readModelJson(folder, "tokenizer.json", fileSchema);
  const { pieces, model, unknownId } = readVocabulary(file.model);
  const special = new Set(file.added_tokens.filter((token) => token.special).map(({ id }) => id));
  // The library normalises by rule and never reads the character map, which is 300 kB.
  const normalizer = JSON.stringify(file.normalizer ?? null, (key, value) =>
    key === "precompiled_charsmap" ? undefined : value,
  );
  return {
    rules: {
      normalizer: JSON.parse(normalizer),
      preTokenizer: file.pre_tokenizer ?? null,
      lowerCase,
      model,
      unknownId,
      ...readMarks(file, pieces),
    },
    pieces: pieces.filter((piece) => !special.has(piece.id)),
  };
}

function readVocabulary(
  stored: TokenizerFile["model"],
): { pieces: Piece[] } & Pick<TokenizerRules, "model" | "unknownId"> {
  if (stored.type === "Unigram") {
    const pieces = stored.vocab.map(([text, score], id) => ({ text, id, score }));
    const lowestScore = pieces.reduce((lowest, piece) => Math.min(lowest, piece.score), 0);
    return { pieces, model: { type: "Unigram", lowestScore }, unknownId: stored.unk_id };
  }
  const unknownId = stored.vocab[stored.unk_token];
  if (unknownId === undefined) throw new Error("tokenizer.json lacks its unknown token");
  return {
    pieces: Object.entries(stored.vocab).map(([text, id]) => ({ text, id, score: 0 })),
    model: {
      type: "WordPiece",
      continuation: stored.continuing_subword_prefix,
      longestWord: stored.max_input_chars_per_word,
    },
    unknownId,
  };
}

/** The two tokens that are put around every text, which are all that an empty text gets. */
function readMarks(file: TokenizerFile, pieces: Piece[]): { startId: number; endId: number } {
  const bare = { ...file, model: { type: "WordPiece", vocab: {} }, decoder: null };
  const marks: string[] = new Tokenizer(bare, {}).encode("").tokens;
  const [startId, endId] = marks.map(
    (mark) =>
      file.added_tokens.find((token) => token.content === mark)?.id ??
      pieces.find((piece) => piece.text === mark)?.id,
  );
  if (startId === undefined || endId === undefined || marks.length !== 2) {
    throw new Error("tokenizer.json does not put one mark on each side of a text");
  }
  return { startId, endId };
}
