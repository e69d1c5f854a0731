import { AcervoError } from "../../errors.js";
import { countLines } from "../line-count.js";
import { type Line, scanLines } from "../markdown-lines.js";
import { bestCut, reach } from "./chunk-cuts.js";

export interface Chunk {
  /** An exact slice of the body, with no white space at its ends. */
  text: string;
  /** The headings above its first line of content, outermost first. It may open with them. */
  headings: string[];
  firstLine: number;
  lastLine: number;
}

interface ChunkOptions {
  /** The most characters in a chunk, where a CJK character counts as 3. */
  size?: number;
  /** How much of the chunk before is repeated, within a section. At most half of `size` is. */
  overlap?: number;
  /** Finds where sections start, in place of the headings. */
  starts?: (body: string, lines: Line[], apart: number) => number[];
}

type Span = [start: number, end: number];

const MIN_SIZE = 4;

/**
 * Cuts along headings, then blocks, then list items, table rows and code lines, then sentences,
 * then words. It works on a line scan, as a markdown parser is too slow for the write path.
 */
export function chunkMarkdown(body: string, options: ChunkOptions = {}): Chunk[] {
  const { size = 1200, overlap = 0 } = options;
  if (!(size >= MIN_SIZE && overlap >= 0)) {
    const message = `A chunk size of ${size} with an overlap of ${overlap} is not possible.`;
    const hint = `Use a size of at least ${MIN_SIZE} and an overlap of at least 0.`;
    throw new AcervoError("invalid_input", message, hint);
  }
  const whole = trimmed(body, [0, body.length]);
  if (whole[0] === whole[1]) return [];
  const lines = scanLines(body);
  if (fits(body, whole, size)) return locate(body, lines, [whole]);
  const starts = options.starts?.(body, lines, size / 4);
  const parts = starts ? between(body, [0, ...starts]) : sections(body, lines, whole, size / 4);
  const spans = parts.flatMap((section) =>
    splitSection(body, lines, section, size, Math.min(overlap, size / 2)),
  );
  return locate(body, lines, spans);
}

/** Cuts every `size` characters, at the last space before that, whatever the structure. */
export function chunkEvenly(body: string, options: { size: number; overlap: number }): Chunk[] {
  const { size, overlap } = options;
  const [first, end] = trimmed(body, [0, body.length]);
  const spans: Span[] = [];
  for (let start = first, fresh = first; fresh < end; ) {
    const limit = Math.max(fresh + 1, reach(body, start, end, size));
    let cut = limit;
    while (limit < end && cut > fresh && /\S/.test(body.charAt(cut))) cut--;
    if (cut - fresh <= (limit - fresh) / 2) cut = limit;
    spans.push(trimmed(body, [start, cut]));
    fresh = skipBlank(body, cut, end);
    start = overlapStart(body, start, fresh, Math.min(overlap, size / 2));
  }
  return locate(body, scanLines(body), spans);
}

function between(body: string, starts: number[]): Span[] {
  return starts
    .map((start, index) => trimmed(body, [start, starts[index + 1] ?? body.length]))
    .filter(([start, end]) => start < end);
}

/** Cuts at headings. A tiny section joins the next one, or the one before if it ends a branch. */
function sections(body: string, lines: Line[], whole: Span, tiny: number): Span[] {
  const starts = [whole[0]];
  let level = 0;
  for (const [index, { heading, start }] of lines.entries()) {
    if (!heading || index === 0 || lines[index - 1]?.heading) continue;
    if (fits(body, [starts.at(-1) ?? 0, start], tiny)) {
      if (heading.level >= level || starts.length === 1) continue;
      starts.pop();
    }
    starts.push(start);
    level = heading.level;
  }
  const last = starts.at(-1) ?? 0;
  const lastContent = lines.findLast((line) => !line.heading)?.start ?? 0;
  if (starts.length > 1 && (last > lastContent || fits(body, [last, whole[1]], tiny))) starts.pop();
  return starts.map((start, index) => trimmed(body, [start, starts[index + 1] ?? whole[1]]));
}

function splitSection(body: string, lines: Line[], section: Span, size: number, overlap: number) {
  const spans: Span[] = [];
  const end = section[1];
  const lastCut = reach(body, end, section[0], size / 4);
  let start = section[0];
  // Where the text that no chunk holds yet begins.
  let fresh = start;
  for (;;) {
    const furthest = reach(body, start, end, size);
    if (furthest === end) return [...spans, [start, end] satisfies Span];
    const limit = lastCut > fresh ? Math.min(furthest, lastCut) : furthest;
    const floor = Math.max(fresh + 1, reach(body, fresh, limit, size / 4));
    const nearby = lines.slice(Math.max(0, lineAt(lines, floor) - 1), lineAt(lines, limit) + 1);
    const content = nearby.find((line) => line.end >= floor && !line.heading)?.start ?? floor;
    const inHeading = lines[lineAt(lines, floor)]?.heading && content < limit;
    const candidates = nearby.filter((line) => line.start <= limit);
    const cut = bestCut(body, candidates, inHeading ? Math.max(floor, content + 1) : floor, limit);
    const span = trimmed(body, [start, cut]);
    spans.push(span);
    fresh = skipBlank(body, cut, end);
    start = overlapStart(body, span[0], fresh, Math.min(overlap, size - MIN_SIZE));
  }
}

function overlapStart(body: string, previous: number, fresh: number, overlap: number): number {
  const earliest = reach(body, fresh, previous, overlap);
  if (earliest === previous || earliest === fresh) return fresh;
  const space = body.slice(earliest - 1, fresh).search(/\s/);
  return skipBlank(body, earliest + Math.max(space, 0), fresh);
}

function locate(body: string, lines: Line[], spans: Span[]): Chunk[] {
  let trail: { level: number; title: string }[] = [];
  let next = 0;
  let offset = 0;
  let firstLine = 1;
  return spans.map(([start, end]) => {
    for (let line = lines[next]; line && line.start < end; line = lines[++next]) {
      const { heading } = line;
      if (heading) trail = [...trail.filter(({ level }) => level < heading.level), heading];
      else if (line.end > start) break;
    }
    firstLine += countLines(body, offset, start);
    offset = start;
    return {
      text: body.slice(start, end),
      headings: trail.map(({ title }) => title).filter((title) => title !== ""),
      firstLine,
      lastLine: firstLine + countLines(body, start, end),
    };
  });
}

/** The index of the first line that ends at or after `offset`. */
function lineAt(lines: Line[], offset: number): number {
  let low = 0;
  let high = lines.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lines[middle]?.end ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function fits(body: string, [start, end]: Span, width: number): boolean {
  return end - start <= width && reach(body, start, end, width) === end;
}

function skipBlank(body: string, start: number, end: number): number {
  return end - body.slice(start, end).trimStart().length;
}

function trimmed(body: string, [start, end]: Span): Span {
  const first = skipBlank(body, start, end);
  return [first, first + body.slice(first, end).trimEnd().length];
}
