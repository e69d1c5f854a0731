/** What each signal counts for. See docs/reference/ranking.md, and docs/benchmarks.md for ablations. */
export const WEIGHTS = {
  meaning: 0.4,
  itemMeaning: 0.25,
  words: 0.1,
  itemWords: 0.2,
  windowWords: 0.25,
  introduces: 0.05,
  answer: 0.3,
  speaker: 0.25,
  date: 0.5,
  time: 0.35,
  firstHand: 0.1,
  advice: 0.2,
  aboutAsker: -0.4,
  /** How far behind the best hit a later statement on its point may be, and still go first. */
  later: 0.3,
  /** For each better hit from the same text or conversation. */
  repeat: -0.01,
  /** How far words are distrusted when no passage covers the query, from 0 to 1. */
  doubt: 1,
};

export type Weights = typeof WEIGHTS;

/** What orders the passages in folders of code among themselves, on top of their shared score. */
export const FILE_WEIGHTS = {
  defines: 0.4,
  fileName: 0.4,
  matches: 0.2,
  /** Examples count as tests. */
  tests: -0.5,
  docs: -0.4,
  /** For each better hit from the same file. */
  sameFile: -0.1,
};

export type FileWeights = typeof FILE_WEIGHTS;
