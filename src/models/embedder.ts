/** Turns text into vectors of unit length. */
export interface Embedder {
  /** Names the model. Stored vectors are made again when it changes. */
  readonly id: string;
  embedQuery(text: string): Promise<Float32Array>;
  /**
   * One vector for each text, in order. A text's vector does not depend on its batch. With
   * `onRefused`, a text that the model will not take is reported there and gets an empty vector.
   */
  embedPassages(
    texts: string[],
    onRefused?: (at: number, reason: string) => void,
  ): Promise<Float32Array[]>;
  close?(): Promise<void>;
}
