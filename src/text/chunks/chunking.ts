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
