import type { Span } from "./values.js";

export interface Literal {
  value: string;
  /** Of the value alone, without its quotes or the punctuation after it. */
  span(): Span;
  quoted: boolean;
  /** A little of the text after it. */
  after: string;
}

const QUOTED =
  /(?:[bruNE](?=["']))?(\\?["'`])((?:(?!\1)(?:[^\\\n]|\\.)){0,4000})\1|(\*\*|[“„«‘「])([^\n*“”»’」]{1,200})(?:\*\*|[“”»’」])/y;
// It ends before a tag, a table's border, the next setting, and a script that has no spaces.
const BARE =
  /(?:[^\s"'`&;,<|\\“”«»\u0e00-\u0e7f\u3000-\ud7af\uff00-\uffef]|[&;,|](?![\s"']|[\w.-]{1,40}[=:]|$)|<(?!\/|br)|\\(?![nrt"\s])){1,200}/y;
const LONGEST = 100_000;

/** Reads the value that starts here, in quotes or bare. */
export function readLiteral(text: string, start: number): Literal | undefined {
  QUOTED.lastIndex = start;
  const [whole, quote, inQuotes, mark = "", inMarks] = QUOTED.exec(text) ?? [];
  const value = inQuotes ?? inMarks;
  if (whole !== undefined && value !== undefined) {
    const closed = start + whole.length;
    const end = closed - (quote ?? mark).length;
    const after = text.slice(closed, closed + 40);
    return { value, span: () => [end - value.length, end], quoted: true, after };
  }
  // A quote that never closes was cut short, or is very long.
  const from = /["']/.test(text.charAt(start)) ? start + 1 : start;
  BARE.lastIndex = from;
  if (/[,;]/.test(text.charAt(from)) || !BARE.test(text)) return undefined;
  const end = withoutPunctuation(text, from, BARE.lastIndex);
  const after = text.slice(end, end + 40);
  if (after.startsWith("...")) return undefined;
  return {
    value: text.slice(from, end),
    quoted: false,
    after,
    // Few values are secrets, so only theirs are read to the end.
    span() {
      let last = from;
      for (BARE.lastIndex = from; last - from < LONGEST && BARE.test(text); ) last = BARE.lastIndex;
      return [from, withoutPunctuation(text, from, last)];
    },
  };
}

function withoutPunctuation(text: string, start: number, end: number): number {
  let kept = end;
  for (;;) {
    if (kept - start > 2 && text.endsWith("**", kept) && text[kept - 3] !== "*") kept -= 2;
    else if (kept > start && ".,;:?)]}>".includes(text.charAt(kept - 1))) kept--;
    else return kept;
  }
}
