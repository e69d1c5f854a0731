import * as tokenizers from "@huggingface/tokenizers";
import type { Piece, Vocabulary } from "./vocabulary.js";

type ModelClass = new (config: object, endToken?: string) => (words: string[]) => string[];

// The package's own types for these two don't resolve under Node's module rules.
const { Tokenizer, Unigram, WordPiece } = tokenizers as typeof tokenizers &
  Record<"Unigram" | "WordPiece", ModelClass>;

/** All of a tokenizer but its vocabulary. */
export interface TokenizerRules {
  normalizer: unknown;
  preTokenizer: unknown;
  lowerCase: boolean;
  model:
    | { type: "Unigram"; lowestScore: number }
    | { type: "WordPiece"; continuation: string; longestWord: number };
  unknownId: number;
  startId: number;
  endId: number;
}

/** Text is made well formed first, so a lone surrogate can match none of it. */
const UNKNOWN = "\ud800";
/** Several times what real text averages, so that cutting by it costs the window no token. */
const CHARACTERS_PER_TOKEN = 24;
const REMEMBERED_WORDS = 20_000;
/** V8 keeps a longer substring as a view, which would hold its whole text in memory. */
const LONGEST_REMEMBERED = 12;

/**
 * Gives the ids that the whole tokenizer would, by building for each word a model of only the
 * pieces that occur in it. Marks such as `</s>` in a text are read as plain text.
 */
export class SmallTokenizer {
  readonly #rules: TokenizerRules;
  readonly #vocabulary: Vocabulary;
  readonly #normalize: (text: string) => string;
  readonly #split: (text: string, options: { section_index: number }) => string[];
  readonly #remembered = new Map<string, number[]>();

  constructor(rules: TokenizerRules, vocabulary: Vocabulary) {
    this.#rules = rules;
    this.#vocabulary = vocabulary;
    const definition = {
      normalizer: rules.normalizer,
      pre_tokenizer: rules.preTokenizer,
      model: { type: "WordPiece", vocab: {} },
      added_tokens: [],
      post_processor: null,
      decoder: null,
    };
    const stages = new Tokenizer(definition, {});
    this.#normalize = stages.normalizer ?? ((text) => text);
    this.#split = stages.pre_tokenizer ?? ((text) => [text]);
  }

  /** At most `window` ids, the start and end marks included. */
  encode(text: string, window: number): number[] {
    const ids = [this.#rules.startId];
    for (const word of this.#words(text.trim().slice(0, window * CHARACTERS_PER_TOKEN))) {
      if (ids.length >= window) break;
      for (const id of this.#remembered.get(word) ?? this.#encodeWord(word)) ids.push(id);
    }
    return [...ids.slice(0, window - 1), this.#rules.endId];
  }

  #words(text: string): string[] {
    const wellFormed = Buffer.from(this.#rules.lowerCase ? text.toLowerCase() : text).toString();
    const normalized = this.#normalize(wellFormed);
    const parts = normalized ? this.#split(normalized, { section_index: 0 }) : [];
    // SentencePiece starts each word with this mark, and no piece spans two words.
    const isUnigram = this.#rules.model.type === "Unigram";
    return isUnigram ? parts.flatMap((part) => part.split(/(?=▁)/)) : parts;
  }

  #encodeWord(word: string): number[] {
    const pieces = this.#piecesIn(word);
    const tokens = this.#modelOf([...pieces.values()])([word]);
    const ids = tokens.map((token) => pieces.get(token)?.id ?? this.#rules.unknownId);
    if (this.#remembered.size >= REMEMBERED_WORDS) this.#remembered.clear();
    if (word.length <= LONGEST_REMEMBERED) this.#remembered.set(word, ids);
    return ids;
  }

  #piecesIn(word: string): Map<string, Piece> {
    const { model } = this.#rules;
    const pieces = new Map<string, Piece>();
    for (let start = 0; start < word.length; start++) {
      const mark = start > 0 && model.type === "WordPiece" ? model.continuation : "";
      const rest = mark + word.slice(start, start + 128);
      for (const piece of this.#vocabulary.prefixesOf(rest)) pieces.set(piece.text, piece);
    }
    return pieces;
  }

  #modelOf(pieces: Piece[]): (words: string[]) => string[] {
    const { model } = this.#rules;
    if (model.type === "Unigram") {
      // An unknown character's score derives from the lowest one in the whole vocabulary.
      const vocab = [[UNKNOWN, model.lowestScore], ...pieces.map((p) => [p.text, p.score])];
      return new Unigram({ type: "Unigram", vocab, unk_id: 0 }, UNKNOWN);
    }
    return new WordPiece({
      type: "WordPiece",
      vocab: Object.fromEntries(pieces.map((piece) => [piece.text, piece.id])),
      unk_token: UNKNOWN,
      continuing_subword_prefix: model.continuation,
      max_input_chars_per_word: model.longestWord,
    });
  }
}
