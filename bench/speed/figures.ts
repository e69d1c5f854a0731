import type { Latency } from "./timing.js";

/** What was measured of one store at one size. Times are in milliseconds, sizes in megabytes. */
export interface Figures {
  search?: Latency;
  mcpSearch?: Latency;
  write?: Latency;
  cold?: { node: number; keyword: number; hybrid: number };
  /** Beyond an empty Node process. */
  memory?: number;
  disk?: number;
  /** The share of the exact top 10 that a search by vector returns. */
  kept?: { whole: number; filtered: number };
}

export interface SizeFigures {
  size: number;
  acervo: Figures;
  beside: Figures;
  mem0: Figures;
  serverMemory: Figures;
}

/** Every store gets the same questions and writes, the first few of each to warm it up. */
export interface Workload {
  questions: string[];
  writes: string[];
}
