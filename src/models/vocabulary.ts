import { bytesOf } from "./floats.js";

export interface Piece {
  text: string;
  id: number;
  score: number;
}

/** The layout is a count, then scores, ids, text offsets and UTF-16 text, sorted by text. */
export function encodeVocabulary(pieces: Piece[]): Buffer {
  const sorted = pieces.toSorted((a, b) => Number(a.text > b.text) - Number(a.text < b.text));
  const offsets = new Uint32Array(sorted.length + 1);
  let end = 0;
  for (const [index, piece] of sorted.entries()) {
    end += piece.text.length;
    offsets[index + 1] = end;
  }
  return Buffer.concat([
    bytesOf(Float64Array.of(sorted.length)),
    bytesOf(Float64Array.from(sorted, (piece) => piece.score)),
    bytesOf(Uint32Array.from(sorted, (piece) => piece.id)),
    bytesOf(offsets),
    Buffer.from(sorted.map((piece) => piece.text).join(""), "utf16le"),
  ]);
}

/** A tokenizer's pieces, searched where they lie in the stored bytes, with nothing to parse. */
export class Vocabulary {
  readonly #scores: Float64Array;
  readonly #ids: Uint32Array;
  readonly #offsets: Uint32Array;
  readonly #units: Uint16Array;

  constructor(bytes: Uint8Array) {
    const { buffer, byteOffset } = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
    const count = new DataView(buffer).getFloat64(byteOffset, true);
    const start = byteOffset + 8;
    this.#scores = new Float64Array(buffer, start, count);
    this.#ids = new Uint32Array(buffer, start + count * 8, count);
    this.#offsets = new Uint32Array(buffer, start + count * 12, count + 1);
    this.#units = new Uint16Array(buffer, start + count * 16 + 4, this.#offsets[count]);
  }

  /** The pieces that `text` begins with. */
  *prefixesOf(text: string): Generator<Piece> {
    let low = 0;
    let high = this.#ids.length;
    for (let depth = 0; depth < text.length; depth++) {
      const unit = text.charCodeAt(depth);
      low = this.#firstFrom(unit, depth, low, high);
      high = this.#firstFrom(unit + 1, depth, low, high);
      if (low === high) return;
      if (this.#unitAt(low, depth + 1) < 0) {
        const score = this.#scores[low] ?? 0;
        yield { text: text.slice(0, depth + 1), id: this.#ids[low] ?? 0, score };
      }
    }
  }

  /** Among pieces that agree before `depth`, the first whose next code unit is at least `unit`. */
  #firstFrom(unit: number, depth: number, from: number, to: number): number {
    let low = from;
    let high = to;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#unitAt(middle, depth) < unit) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #unitAt(piece: number, depth: number): number {
    const at = (this.#offsets[piece] ?? 0) + depth;
    return at < (this.#offsets[piece + 1] ?? 0) ? (this.#units[at] ?? -1) : -1;
  }
}
