import { stemmer as snowballSpanish } from "@orama/stemmers/spanish";
import { stem as snowballEnglish } from "porter2";
import { BASE_FORMS } from "./irregular-forms.js";
import type { Language } from "./stop-words.js";

const MAX_TERM_LENGTH = 64;
const PUNCTUATION = /[!-/:-`{-~]/;
const STEMMABLE = /^[a-z]{3,40}$/;

// Keeps the two languages' stems apart: read as Spanish, "care" would otherwise find "car".
// Folding turns this character into "o", so no word ends in it.
const SPANISH_MARK = "º";

/** Words are stemmed without accents, and Snowball knows these endings only with theirs. */
const ACCENTED_ENDINGS: [plain: RegExp, accented: string][] = [
  [/([au])cion$/, "$1ción"],
  [/abamos$/, "ábamos"],
  [/ieramos$/, "iéramos"],
];

/** The index term of a folded word in a text of the given language. */
export function termOf(word: string, language: Language): string {
  if (!STEMMABLE.test(word)) return literalTerm(word);
  if (language === "es") return spanishStem(word) + SPANISH_MARK;
  return snowballEnglish(BASE_FORMS.get(word) ?? word);
}

function spanishStem(word: string): string {
  let spelled = word;
  for (const [plain, accented] of ACCENTED_ENDINGS) spelled = spelled.replace(plain, accented);
  // Snowball leaves the i of an unaccented -ía or -ió, and the plural of a short word (años).
  return snowballSpanish(spelled).replace(/(?<=...)i$|(?<=..[aeo])s$/, "");
}

/** The index splits terms at ASCII punctuation, so each such sign becomes its full-width twin. */
function literalTerm(word: string): string {
  if (word.length <= MAX_TERM_LENGTH && !PUNCTUATION.test(word)) return word;
  const cut = word.slice(0, MAX_TERM_LENGTH).replace(/[\ud800-\udbff]$/, "");
  let term = "";
  for (const sign of cut) {
    term += PUNCTUATION.test(sign) ? String.fromCharCode(sign.charCodeAt(0) + 0xfee0) : sign;
  }
  return term;
}
