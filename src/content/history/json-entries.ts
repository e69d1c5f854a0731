import { limits } from "../../limits.js";
import { codecOf, decodeText, encodingOf, streamDecoder } from "../../text/decode.js";
import { refusal } from "../../text/documents/refusal.js";
import { type Json, objectsOf, parseJson } from "./transcript.js";

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const [NEWLINE, QUOTE, BACKSLASH, OPEN, CLOSE] = [0x0a, 0x22, 0x5c, 0x7b, 0x7d];

/** Entries are cut by their bytes, which takes an encoding that keeps ASCII as it is. */
async function* narrowed(chunks: Chunks): AsyncGenerator<Buffer> {
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  for await (const chunk of chunks) {
    if (!convert) {
      const codec = codecOf(encodingOf(chunk), chunk);
      const decoder = codec.startsWith("utf-16") && streamDecoder(codec);
      convert = (bytes) => (decoder ? Buffer.from(decoder.write(bytes)) : bytes);
    }
    yield convert(chunk);
  }
}

/** Finds where entries end. Each call gives the offset just past the next end in a chunk, or -1. */
type Cutter = (chunk: Buffer, from: number) => number;

const byLines: Cutter = (chunk, from) => chunk.indexOf(NEWLINE, from) + 1 || -1;

function byObjects(): Cutter {
  let depth = 0;
  let inString = false;
  let escaped = false;
  return (chunk, from) => {
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at];
      if (escaped) escaped = false;
      else if (byte === QUOTE) inString = !inString;
      else if (inString) escaped = byte === BACKSLASH;
      else if (byte === OPEN) depth++;
      else if (byte === CLOSE && depth > 0 && --depth === 0) return at + 1;
    }
    return -1;
  };
}

/** JSON Lines is cut by lines, so that one damaged line costs only itself. */
const isLines = (start: Buffer) => /^\{.*\}\r?\n\{/m.test(start.toString("latin1"));

/**
 * The objects in JSON Lines, in a JSON list or in a JSON document, with one in memory at a time.
 * `onDamage` hears of each that is not valid.
 */
export async function* jsonEntries(chunks: Chunks, onDamage: () => void): AsyncGenerator<Json> {
  let cut: Cutter | undefined;
  let held: Buffer[] = [];
  let size = 0;
  const take = () => {
    const text = decodeText(Buffer.concat(held));
    [held, size] = [[], 0];
    const start = text.indexOf("{");
    const value = start < 0 ? [] : parseJson(text.slice(start));
    if (value === undefined) onDamage();
    return objectsOf(value);
  };
  for await (const chunk of narrowed(chunks)) {
    cut ??= isLines(chunk.subarray(0, 1 << 20)) ? byLines : byObjects();
    for (let from = 0; from < chunk.length; ) {
      const end = cut(chunk, from);
      const piece = chunk.subarray(from, end < 0 ? undefined : end);
      held.push(piece);
      size += piece.length;
      from += piece.length;
      if (size > limits.transcriptEntryBytes) throw tooLarge();
      if (end >= 0) yield* take();
    }
  }
  yield* take();
}

const tooLarge = () =>
  refusal(
    `One of its lines or chats is over the limit of ${limits.transcriptEntryBytes / 1e6} MB.`,
    "Import a copy without it.",
  );
