/** Turns text into vectors of unit length. */
export interface Embedder {
  /** Names the model. Stored vectors are made again when it changes. */
  readonly id: string;
  embedQuery(text: string): Promise<Float32Array>;
  /** One vector for each text, in order. A text's vector does not depend on its batch. */
  embedPassages(texts: string[]): Promise<Float32Array[]>;
  close?(): Promise<void>;
}
