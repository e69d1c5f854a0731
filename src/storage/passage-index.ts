export interface PassageWriter {
  remove(items: number[]): Promise<void>;
  /** Drops every passage. Their vectors stay cached. */
  clear(): Promise<void>;
}

export interface PassageReader {
  count(): Promise<number>;
}
