/** The pieces that byte-level tokenizers split a text into before they look anything up. */
const PIECE =
  / ?[A-ZÁÉÍÓÚÑ]?[a-záéíóúñü]+| ?[A-Z]+(?![a-z])|\d{1,3}| ?[!-/:-@[-`{-~]{1,64}|[\s\S]/gu;
const LETTERS = /^ ?[a-záéíóúñü]/i;
const SIGNS = /^ ?[!-/:-@[-`{-~]/;
const ACCENTED = /[áéíóúñü]/gi;
/** Letters in an order that words seldom have, which a tokenizer must take one or two at a time. */
const UNUSUAL = /[b-df-hj-np-tv-xz]{4}|[jqxz][b-df-hj-np-tv-xz]|[aeiouy]{4}/gi;
const CYRILLIC = /[а-я]/;
const LONGEST_WORD = 15;

/** A word of a language costs one token, and `rate` more for each letter past the first `free`. */
const RATES = {
  english: { free: 7, rate: 0.2 },
  spanish: { free: 4, rate: 0.25 },
  other: { free: 2, rate: 0.45 },
};
type Language = keyof typeof RATES;

const words = (list: string, language: Language) =>
  list.split(" ").map((word) => [word, language] as const);
const TELLTALES = new Map([
  ...words("the and of to are for with that not it be at from by or we must never", "english"),
  ...words("el la los las del que y con para por una un es se de en al", "spanish"),
]);
/** For how many pieces either side such a word tells the language. */
const REACH = 20;

function wordCost(piece: string, before: string, after: string, language: Language): number {
  const word = piece.trimStart();
  const isGlued = word === piece && /[\da-z]$/i.test(before);
  const accents = word.match(ACCENTED)?.length ?? 0;
  const isCapitals = word.length > 1 && word === word.toUpperCase();
  if (isGlued || isCapitals || /^\d/.test(after) || word.length > LONGEST_WORD) {
    return 0.4 + 0.62 * word.length + accents;
  }
  const isPlain = word !== piece && word === word.toLowerCase();
  const { free, rate } = RATES[language];
  const letters = Math.max(0, word.length - free) * rate + (isPlain ? 0 : 0.06 * word.length);
  return 1 + letters + 0.2 * accents + (word.match(UNUSUAL)?.length ?? 0);
}

function languagesOf(pieces: string[]): Language[] {
  const languages = pieces.map((): Language => "other");
  for (const [at, piece] of pieces.entries()) {
    const language = TELLTALES.get(piece.trimStart().toLowerCase());
    if (!language || !pieces[at + 1]?.startsWith(" ")) continue;
    for (let near = Math.max(0, at - REACH); near < at; near++) {
      if (languages[near] === "other") languages[near] = language;
    }
    languages.fill(language, at, at + REACH);
  }
  return languages;
}

function costsOf(line: string): { length: number; cost: number }[] {
  const pieces = line.match(PIECE) ?? [];
  const languages = languagesOf(pieces);
  const costOf = (piece: string, at: number) => {
    if (LETTERS.test(piece)) {
      return wordCost(piece, pieces[at - 1] ?? "", pieces[at + 1] ?? "", languages[at] ?? "other");
    }
    if (SIGNS.test(piece)) return Math.max(1, 0.75 * piece.trimStart().length - 0.25);
    return piece < "\x80" || CYRILLIC.test(piece) ? 1 : Buffer.byteLength(piece);
  };
  return pieces.map((piece, at) => ({ length: piece.length, cost: costOf(piece, at) }));
}

/**
 * An estimate that errs a little high, as the reader's tokenizer is unknown. Its rates are those of
 * `cl100k_base`. Other scripts cost a token for each UTF-8 byte, which no byte-level tokenizer
 * exceeds. The estimates of lines, with one for each line break, add up to that of their whole.
 */
export function estimateTokens(text: string): number {
  let tokens = -1;
  for (const line of text.split("\n")) {
    tokens += 1 + Math.ceil(costsOf(line).reduce((sum, { cost }) => sum + cost, 0));
  }
  return tokens;
}

/** The longest start of a line that costs no more than `tokens`. */
export function firstTokens(line: string, tokens: number): string {
  if (Buffer.byteLength(line) <= tokens) return line;
  let [left, end] = [tokens, 0];
  for (const { length, cost } of costsOf(line)) {
    left -= cost;
    if (left < 0) return line.slice(0, end);
    end += length;
  }
  return line;
}
