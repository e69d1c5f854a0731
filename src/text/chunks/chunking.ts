import { AcervoError } from "../../errors.js";

export const chunkStrategies = ["structure", "meaning", "fixed"] as const;

/** How prose is cut into passages. Sizes are in characters, where a CJK character counts as 3. */
export interface Chunking {
  strategy: (typeof chunkStrategies)[number];
  size: number;
  /** At most half of `size` is repeated, whatever this says. */
  overlap: number;
}

export const defaultChunking: Chunking = { strategy: "structure", size: 1200, overlap: 0 };

export const chunkBounds = {
  size: { least: 100, most: 20_000 },
  overlap: { least: 0, most: 10_000 },
} as const;

export function requireOverlap({ size, overlap }: Pick<Chunking, "size" | "overlap">): void {
  if (overlap < size) return;
  const message = `An overlap of ${overlap} does not fit in a chunk of ${size} characters.`;
  throw new AcervoError("invalid_input", message, "Choose a smaller overlap, or a larger size.");
}
