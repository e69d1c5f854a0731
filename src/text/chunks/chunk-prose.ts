import { countLines } from "../line-count.js";
import { placedParts, placeIn } from "../places.js";
import { tablesIn } from "../tables.js";
import { type Chunk, chunkEvenly, chunkMarkdown } from "./chunk-markdown.js";
import type { Chunking } from "./chunking.js";
import { topicStarts } from "./topic-starts.js";

const strategies: Record<Chunking["strategy"], (text: string, chunking: Chunking) => Chunk[]> = {
  structure: chunkMarkdown,
  meaning: (text, chunking) => chunkMarkdown(text, { ...chunking, starts: topicStarts }),
  fixed: chunkEvenly,
};

/** In chunks. It repeats in each, so a longer head would multiply the index. */
const LONGEST_HEAD = 4;

/** A chunk that starts among a table's rows gets the table's head before them. */
function withTableHeads(text: string, chunks: Chunk[], { size }: Chunking): Chunk[] {
  if (chunks.length < 2 || !text.includes("|")) return chunks;
  const tables = tablesIn(text.split("\n")).reverse();
  return chunks.map((chunk) => {
    const line = chunk.firstLine - 1;
    while ((tables.at(-1)?.rows[1] ?? Infinity) <= line) tables.pop();
    const table = tables.at(-1);
    if (!table || line < table.rows[0] - 1 || table.head.length > LONGEST_HEAD * size) return chunk;
    const rows = line < table.rows[0] ? chunk.text.replace(/^.*\n?/, "") : chunk.text;
    return { ...chunk, text: `${table.head}\n${rows}` };
  });
}

export interface ProseChunk extends Chunk {
  /** The marks of the page, slide or sheet that it is on, each with its line end. */
  marks: string;
}

/** Cuts markdown or plain text as the settings say. No chunk reaches across two places. */
export function chunkProse(text: string, chunking: Chunking): ProseChunk[] {
  let [offset, lines] = [0, 0];
  let above: string[] = [];
  return placedParts(text).flatMap(({ start, end, marks }) => {
    lines += countLines(text, offset, start);
    offset = start;
    const part = text.slice(start, end);
    const chunks = withTableHeads(part, strategies[chunking.strategy](part, chunking), chunking);
    // A section runs on from page to page.
    const inherited = placeIn(marks).page === undefined ? [] : above;
    return chunks.map((chunk) => {
      above = chunk.headings.length > 0 ? chunk.headings : inherited;
      const [firstLine, lastLine] = [lines + chunk.firstLine, lines + chunk.lastLine];
      return { ...chunk, headings: above, firstLine, lastLine, marks };
    });
  });
}
