import { indexTerms } from "../text/words/terms.js";
import type { NewPassage, PassageTerms } from "./passage-index.js";
import { termKey } from "./scoring/term-key.js";

export function termsOf(passage: NewPassage): PassageTerms {
  if (passage.terms) return passage.terms;
  const { terms, length } = indexTerms(passage.searchable);
  return { keys: terms.map(termKey).join(" "), length };
}
