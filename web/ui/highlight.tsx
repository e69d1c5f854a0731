import type { ReactNode } from "react";

const literal = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function patternOf(quote = "", words = ""): RegExp | undefined {
  if (quote.trim()) {
    // As in the check of evidence, spacing and the style of quote marks may differ.
    const parts = quote.trim().split(/\s+/).map(literal);
    return new RegExp(parts.join("\\s+").replace(/['"‘’“”]/g, "['\"‘’“”]"), "giu");
  }
  const terms =
    words.match(/[\p{L}\p{N}]{4,}|[\p{sc=Han}\p{N}\p{Lu}]{2,}/gu) ??
    words.match(/[\p{L}\p{N}]{2,}/gu);
  return terms ? new RegExp(terms.slice(0, 30).join("|"), "giu") : undefined;
}

/** Marks a whole `quote` in the text, or else each of a query's `words`. */
export function Highlight({
  text,
  quote,
  words,
}: {
  text: string;
  quote?: string | undefined;
  words?: string | undefined;
}) {
  const pattern = patternOf(quote, words);
  const parts: ReactNode[] = [];
  let end = 0;
  for (const match of pattern ? text.matchAll(pattern) : []) {
    parts.push(text.slice(end, match.index), <mark key={match.index}>{match[0]}</mark>);
    end = match.index + match[0].length;
  }
  return (
    <>
      {parts}
      {text.slice(end)}
    </>
  );
}
