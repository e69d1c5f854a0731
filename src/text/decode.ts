import { isUtf8 } from "node:buffer";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

const SAMPLE_BYTES = 8192;

const byteOrderMarks: [Encoding, number[]][] = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];

// Bytes 0x80 to 0x9f, where Windows-1252 differs from Latin-1. Node 20's TextDecoder ignores that.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Reads UTF-8, UTF-16 or Windows-1252. The result has no byte order mark, and LF line ends. */
export function decodeText(bytes: Uint8Array): string {
  const { encoding, mark } = detect(bytes);
  const text = decode(bytes.subarray(mark.length), encoding);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** Judges by the first 8 KB. */
export function looksBinary(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const text = decodeText(sample);
  if (text.includes("\0") || text.startsWith("%PDF-")) return true;
  return countControls(text) > Math.max(1, text.length / 20);
}

/**
 * Writes LF text with the byte order mark, encoding and commonest line end of `original`.
 * Text that would not read back from that encoding is written as UTF-8.
 */
export function encodeLike(text: string, original: Uint8Array): Uint8Array {
  const { encoding, mark } = detect(original);
  const lineEnd = commonestLineEnd(decode(original.subarray(mark.length), encoding));
  const saved = lineEnd === "\n" ? text : text.replace(/\r?\n/g, lineEnd);
  const bytes = Buffer.concat([Buffer.from(mark), encode(saved, encoding)]);
  if (mark.length > 0 || encoding === "utf-8") return bytes;
  return decode(bytes, detect(bytes).encoding) === saved ? bytes : Buffer.from(saved);
}

function detect(bytes: Uint8Array): { encoding: Encoding; mark: number[] } {
  for (const [encoding, mark] of byteOrderMarks) {
    if (mark.every((byte, index) => bytes[index] === byte)) return { encoding, mark };
  }
  const encoding = unmarkedUtf16(bytes) ?? (isMostlyUtf8(bytes) ? "utf-8" : "windows-1252");
  return { encoding, mark: [] };
}

/** One cut or stray byte in a UTF-8 file must not garble all its other letters. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  if (isUtf8(bytes)) return true;
  const text = decode(bytes, "utf-8");
  return count(text, /[\x80-\ufffc]/g) > 2 * count(text, /\ufffd/g);
}

function unmarkedUtf16(bytes: Uint8Array): Encoding | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (bytes.length % 2 === 1 || !sample.includes(0)) return undefined;
  if (isUtf8(sample) && countControls(decode(sample, "utf-8")) < sample.length / 50) {
    return undefined;
  }
  const little = likenessToText(decode(sample, "utf-16le"));
  const big = likenessToText(decode(sample, "utf-16be"));
  if (little === 0 && big === 0) return undefined;
  return little >= big ? "utf-16le" : "utf-16be";
}

/** Text in any script has some ASCII, if only its spaces and line ends, and few odd code points. */
function likenessToText(text: string): number {
  const odd = countControls(text) + count(text, /[\p{Cs}\p{Co}\uffff]/gu);
  if (odd > text.length / 100) return 0;
  const ascii = count(text, /[ -~\n\r]/g);
  return /[ \n\r]/.test(text) || ascii >= text.length / 2 ? ascii : 0;
}

function countControls(text: string): number {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: all but white space and escape
  return count(text, /[\x00-\x08\x0e-\x1a\x1c-\x1f]/g);
}

function commonestLineEnd(text: string): string {
  if (!text.includes("\r")) return "\n";
  const crlf = count(text, /\r\n/g);
  const lf = count(text, /\n/g) - crlf;
  const cr = count(text, /\r/g) - crlf;
  if (crlf >= lf && crlf >= cr) return "\r\n";
  return cr > lf ? "\r" : "\n";
}

function count(text: string, pattern: RegExp): number {
  let found = 0;
  while (pattern.test(text)) found++;
  return found;
}

function decode(bytes: Uint8Array, encoding: Encoding): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  switch (encoding) {
    case "utf-8":
    case "utf-16le":
      return buffer.toString(encoding);
    case "utf-16be": {
      const copy = Buffer.from(buffer.subarray(0, buffer.length - (buffer.length % 2)));
      return copy.swap16().toString("utf-16le");
    }
    case "windows-1252":
      return buffer
        .toString("latin1")
        .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
  }
}

function encode(text: string, encoding: Encoding): Buffer {
  switch (encoding) {
    case "utf-8":
    case "utf-16le":
      return Buffer.from(text, encoding);
    case "utf-16be":
      return Buffer.from(text, "utf-16le").swap16();
    case "windows-1252": {
      const toByte = (char: string) => String.fromCharCode(0x80 + WINDOWS_1252.indexOf(char));
      return Buffer.from(text.replace(/[\u0100-\uffff]/g, toByte), "latin1");
    }
  }
}
