const PIECE = / ?[A-Z]?[a-z]+|[\s\S]/gu;
const SPELLED = /^ ?[A-Z]?[a-z]+$/;
/** Letters in an order that words seldom have, which a tokenizer must take one or two at a time. */
const UNUSUAL = /[b-df-hj-np-tv-xz]{3}|[jqxz]|[aeiouy]{3}/gi;
const LONGEST_WORD = 12;
const CYRILLIC = /[а-я]/;

/** No text costs less than a token for this many characters. */
const MOST_PER_TOKEN = 4;

/** A lower bound from the length alone, to skip quickly what cannot fit. */
export const leastTokens = (text: string) => text.length / MOST_PER_TOKEN;

function costOf(piece: string): number {
  if (piece.length === 1 && piece < "\x80") return 1;
  if (!SPELLED.test(piece)) return CYRILLIC.test(piece) ? 1 : Buffer.byteLength(piece);
  const perToken = piece.length > LONGEST_WORD ? 1.5 : piece.startsWith(" ") ? MOST_PER_TOKEN : 2.5;
  const unusual = piece.match(UNUSUAL)?.length ?? 0;
  return Math.min(piece.length, Math.ceil(piece.length / perToken) + unusual);
}

/**
 * An estimate that errs high, as the reader's tokenizer is unknown. Only words get a discount. All
 * else costs a token for each UTF-8 byte, which no byte-level tokenizer exceeds. The estimates of
 * lines add up to that of their whole.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const piece of text.match(PIECE) ?? []) tokens += costOf(piece);
  return tokens;
}

/** The longest start of the text that costs no more than `tokens`. */
export function firstTokens(text: string, tokens: number): string {
  if (Buffer.byteLength(text) <= tokens) return text;
  let [left, end] = [tokens, 0];
  for (const piece of text.match(PIECE) ?? []) {
    left -= costOf(piece);
    if (left < 0) return text.slice(0, end);
    end += piece.length;
  }
  return text;
}
