export interface Line {
  start: number;
  /** The offset of the newline. */
  end: number;
  kind: "heading" | "code" | "item" | "prose";
  /** Whether it opens a block: it follows a blank line outside code, or opens or follows a fence. */
  opensBlock: boolean;
  heading?: { level: number; title: string };
}

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?!.*`)|~{3,})/;
const CLOSING_FENCE = /^[ \t>]*(`{3,}|~{3,})\s*$/;
const HEADING = /^ {0,3}(#{1,6})(?:\s|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})\s*$/;
const ITEM = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])\s|\|)/;
const MAX_TITLE = 200;
// Only a line's start decides its kind, and the bound keeps the patterns above linear.
const MAX_PREFIX = 300;

/**
 * The non-blank lines of a markdown text, each with its kind. An underlined heading is one entry.
 * This is a line scanner because it runs on every write: a CommonMark parser builds a tree of
 * inline nodes that no caller needs, at a small fraction of the speed, and is slow to load.
 */
export function scanLines(text: string): Line[] {
  const lines: Line[] = [];
  let fence: { marks: string; quoted: boolean } | undefined;
  let opensBlock = true;
  let inList = false;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const whole = text.slice(start, end);
    const prefix = whole.slice(0, MAX_PREFIX);
    if (fence?.quoted && !prefix.trimStart().startsWith(">")) fence = undefined;
    if (whole.trim() === "") {
      opensBlock ||= !fence;
      continue;
    }
    const line: Line = { start, end, kind: "code", opensBlock };
    const previous = lines.at(-1);
    opensBlock = false;
    if (fence) {
      if (CLOSING_FENCE.exec(prefix)?.[1]?.startsWith(fence.marks)) fence = undefined;
      opensBlock = !fence;
    } else if (isIndentedCode(prefix, line, previous) && !inList) {
      line.opensBlock &&= previous?.kind !== "code";
    } else if (isUnderlined(previous, line) && UNDERLINE.test(prefix)) {
      const title = text.slice(previous.start, previous.end);
      makeHeading(previous, prefix.includes("=") ? 1 : 2, title);
      previous.end = end;
      opensBlock = true;
      continue;
    } else {
      const marks = FENCE.exec(prefix)?.[1];
      const hashes = HEADING.exec(prefix);
      const isItem = ITEM.test(prefix);
      if (marks) fence = { marks, quoted: prefix.trimStart().startsWith(">") };
      else if (hashes?.[1]) makeHeading(line, hashes[1].length, prefix.slice(hashes[0].length));
      else line.kind = isItem ? "item" : "prose";
      line.opensBlock ||= marks !== undefined;
      opensBlock = line.kind === "heading";
      inList = isItem || (inList && !opensBlock && (!line.opensBlock || /^\s/.test(prefix)));
    }
    lines.push(line);
  }
  return lines;
}

function isIndentedCode(prefix: string, line: Line, previous: Line | undefined): boolean {
  const isIndented = prefix.startsWith("    ") || prefix.startsWith("\t");
  return isIndented && (line.opensBlock || previous?.kind === "code");
}

function isUnderlined(previous: Line | undefined, line: Line): previous is Line {
  if (previous?.kind !== "prose" || !previous.opensBlock || line.opensBlock) return false;
  return previous.end - previous.start <= MAX_TITLE;
}

function makeHeading(line: Line, level: number, written: string): void {
  const title = written
    .trim()
    .replace(/(?:^|\s)#+$/, "")
    .slice(0, MAX_TITLE);
  line.kind = "heading";
  line.heading = { level, title: title.replace(/[\ud800-\udbff]$/, "").trimEnd() };
}
