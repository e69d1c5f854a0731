// The web app imports this file, so it imports nothing itself.

export const LONGEST_REF = 500;

const TYPE =
  "(?:memory|fact|lesson|run|step|action|task|proposal|note|article|conversation|msg|file):";

/** A generated id, which never has i, l, o or u, or a model's imitation of one with a digit. */
const ID = String.raw`(?:[a-hjkmnp-tv-z]{10}|(?=[a-z]{0,12}\d)[a-z\d]{6,12})(?![\w/-]|\.\w)`;
const MESSAGE = String.raw`msg:[\w-]{1,200}/[\w-]{1,200}`;
const LINES = String.raw`file:[^\s#\[\]]{1,${LONGEST_REF}}#L\d+(?:-L?\d+)?`;
/** Outside brackets, only what has the shape of a real ref is taken for one. */
const BARE = `${TYPE}${ID}|${MESSAGE}|${LINES}`;

/** "[Note: prices exclude tax]" is prose, and "rows[step:end]" is code. */
const REMARK = String.raw`(?<!file:|msg:) (?!${ID}[\],;])`;
const SUBSCRIPT = String.raw`(?<=\w\[(?:run|step|action|task):)`;
/** A file's path may hold spaces, and brackets of its own. */
const CONTENT = String.raw`(?:[^\[\]\n]|\[[^\[\]\n]{0,80}\]){1,${LONGEST_REF}}`;
const BRACKETED = String.raw`\[(?:refs?: ?)?(${TYPE}(?!//|${REMARK}|${SUBSCRIPT})${CONTENT})\]`;

const CITATION = new RegExp(String.raw` ?(?:${BRACKETED}|[(\[](${BARE})[)\]]|\b(${BARE}))`, "gi");
const BETWEEN_REFS = new RegExp(`[,; ] {0,3}(?=${TYPE})`, "i");

export interface Citation {
  /** As it was written, with the space before it. */
  written: string;
  /** One pair of brackets may hold several. */
  refs: string[];
  isBracketed: boolean;
}

/** A text in order, as its citations and the words between them. */
export function splitCitations(text: string): (string | Citation)[] {
  const pieces: (string | Citation)[] = [];
  let from = 0;
  for (const match of text.matchAll(CITATION)) {
    const [written, bracketed, ...bare] = match;
    const refs = bracketed?.split(BETWEEN_REFS) ?? bare.filter(Boolean);
    const isBracketed = bracketed !== undefined;
    pieces.push(text.slice(from, match.index), { written, refs, isBracketed });
    from = match.index + written.length;
  }
  return [...pieces, text.slice(from)];
}

/** A finished or partial reply with each ref that it cites, and the space before it, replaced. */
export function replaceCitations(text: string, replace: (ref: string) => string): string {
  return splitCitations(text)
    .flatMap((piece) => (typeof piece === "string" ? piece : piece.refs.map((ref) => replace(ref))))
    .join("");
}
