/** A step of long work. The last report of a task has `done` equal to `total`. */
export interface Progress {
  /** What is being done, such as "Embedding passages". */
  task: string;
  done: number;
  total: number;
  unit: "bytes" | "items";
}

export type OnProgress = (progress: Progress) => void;
