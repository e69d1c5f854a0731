import { type Chunk, chunkEvenly, chunkMarkdown } from "./chunk-markdown.js";
import type { Chunking } from "./chunking.js";
import { topicStarts } from "./topic-starts.js";

const strategies: Record<Chunking["strategy"], (text: string, chunking: Chunking) => Chunk[]> = {
  structure: chunkMarkdown,
  meaning: (text, chunking) => chunkMarkdown(text, { ...chunking, starts: topicStarts }),
  fixed: chunkEvenly,
};

/** Cuts markdown or plain text as the settings say. */
export function chunkProse(text: string, chunking: Chunking): Chunk[] {
  return strategies[chunking.strategy](text, chunking);
}
