const NON_ASCII = /[^\0-\x7f]/;

// Listed by block, not as \p{M}: in Indic scripts, Thai and kana a mark makes another word.
const OPTIONAL_MARKS = new RegExp(
  [
    "[\u0300-\u0337\u0339-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]",
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]", // Hebrew points
    "[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06ed]|\u0640", // Arabic vowels, tatweel
  ].join("|"),
  "g",
);

/** Soft hyphens, joiners, direction marks and variation selectors. */
export const INVISIBLE =
  /[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\u200c|\u200d|[\ufe00-\ufe0f]/g;

/** Letters that Unicode does not decompose, as people type them on a keyboard without them. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ς: "σ",
  ٱ: "ا",
};
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

const MARK_RUN = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

/** One spelling for all that differ only in letter case, accents or Unicode normal form. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return text.toLowerCase();
  // Going through upper case merges letters that share a capital, such as the Turkish ı and i.
  const bare = normalForm(text, "NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(INVISIBLE, "")
    .replace(OPTIONAL_MARKS, "")
    .replace(SPECIAL_LETTERS, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return normalForm(bare, "NFC");
}

/** Normalising takes quadratic time in a run of marks, so one longer than any script's is cut. */
export function normalForm(text: string, form: "NFC" | "NFKC" | "NFKD"): string {
  if (text.length <= 64) return text.normalize(form);
  return text.replace(MARK_RUN, "$1").normalize(form);
}
