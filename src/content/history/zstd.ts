import { Decompress } from "fzstd";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { detailOf, refusal, refuseOver } from "../../text/documents/refusal.js";

/** A byte may expand to 32,000, so only this many are expanded at once. */
const STEP = 4096;
/** The kind of JSON is told from the first chunk, which must therefore hold several lines. */
const CHUNK = 1 << 20;

/** Expands Zstandard, which Node reads by itself only from version 22. */
export async function* expanded(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const blocks: Uint8Array[] = [];
  let [size, given] = [0, 0];
  const stream = new Decompress((block) => {
    blocks.push(block);
    size += block.length;
    refuseOver(limits.archiveBytes, size, "expands to");
  });
  function push(bytes: Uint8Array, isLast = false): void {
    try {
      stream.push(bytes, isLast);
    } catch (error) {
      throw error instanceof AcervoError ? error : refusal(`It is damaged (${detailOf(error)}).`);
    }
  }
  for await (const chunk of chunks) {
    for (let from = 0; from < chunk.length; from += STEP) {
      push(chunk.subarray(from, from + STEP));
      if (size - given < CHUNK) continue;
      given = size;
      yield Buffer.concat(blocks.splice(0));
    }
  }
  push(new Uint8Array(), true);
  yield Buffer.concat(blocks);
}
