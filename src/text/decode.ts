import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

// Both are slow to load, and UTF-8 needs neither.
const load = createRequire(import.meta.url);
const iconv = (): typeof import("iconv-lite") => load("iconv-lite");
const detector = (): typeof import("jschardet") => load("jschardet");

const SAMPLE_BYTES = 8192;

/** What the files of a workspace and of its tools may be saved in. */
const USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "windows-1252"];
/** What a document from elsewhere may be in. */
const ANY = [
  ...USUAL,
  ...["windows-1250", "windows-1251", "windows-1253", "windows-1254", "windows-1255"],
  ...["windows-1256", "cp874", "iso-8859-2", "koi8-r", "cp932", "gb18030", "big5", "cp949"],
];
/** How much more often Windows-1252 is met. Without it, a short list's "£5" is Polish "Ł5". */
const WESTERN_ODDS = 1.4;

export function encodingOf(bytes: Uint8Array, includeEncodings = USUAL): string {
  if (isUtf8(bytes) && !bytes.subarray(0, SAMPLE_BYTES).includes(0)) return "utf-8";
  const options = { includeEncodings, maxBytes: bytes.length, compatNames: false };
  const [best] = detector()
    .chardet.detectAll(bytes, { ...options, preferSuperset: true, ignoreThreshold: true })
    .map(({ encoding, confidence }) => ({
      name: encoding?.replace(/^cp(?=125)/, "windows-").replace(/-sig$/, ""),
      odds: confidence * (encoding === "cp1252" ? WESTERN_ODDS : 1),
    }))
    .sort((a, b) => b.odds - a.odds);
  return best?.name ?? "utf-8";
}

export const isEncoding = (name: string) =>
  !/^(hex|base64|binary|_)/i.test(name) && iconv().encodingExists(name);

const bufferOf = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** The detector leaves the byte order to the mark, and iconv-lite does not look at the mark. */
export const codecOf = (encoding: string, [first]: Uint8Array) =>
  /^utf-?16$/i.test(encoding) && first === 0xfe ? "utf-16-be" : encoding;

/** With its byte order mark and line ends as they are. */
export const decodeExactly = (bytes: Uint8Array, encoding: string): string =>
  encoding === "utf-8"
    ? bufferOf(bytes).toString()
    : iconv().decode(bufferOf(bytes), codecOf(encoding, bytes), { stripBOM: false });

export const encode = (text: string, codec: string): Uint8Array =>
  codec === "utf-8" ? Buffer.from(text) : iconv().encode(text, codec, { addBOM: false });

export const streamDecoder = (codec: string) => iconv().getDecoder(codec);

/** The result has no byte order mark, and LF line ends. */
export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  const text = decodeExactly(bytes, encoding).replace(/^\ufeff/, "");
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export interface StatedEncoding {
  name: string;
  /** Set where it was said of many files, or by a server, and so may not hold for this one. */
  unlessUnicode?: boolean;
}

/** Reads a document from elsewhere. A guess at its encoding comes with a warning. */
export function decodeDocument(bytes: Uint8Array, stated?: StatedEncoding) {
  const found = encodingOf(bytes, ANY);
  const isUnicode = found.startsWith("utf-");
  const given = stated?.unlessUnicode && isUnicode ? undefined : stated?.name;
  const warning = `Its encoding was guessed to be ${found}. If its letters look wrong, import it again and name the encoding.`;
  return { text: decodeText(bytes, given ?? found), warnings: given || isUnicode ? [] : [warning] };
}

/** Judges by the first 8 KB. */
export function looksBinary(bytes: Uint8Array, encoding = encodingOf(bytes)): boolean {
  const text = decodeText(bytes.subarray(0, SAMPLE_BYTES), encoding);
  if (text.includes("\0") || text.startsWith("%PDF-")) return true;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: all but white space and escape
  return count(text, /[\x00-\x08\x0e-\x1a\x1c-\x1f]/g) > Math.max(1, text.length / 20);
}

/**
 * Writes LF text with the byte order mark, encoding and commonest line end of `original`.
 * Text that would not read back from that encoding is written as UTF-8.
 */
export function encodeLike(text: string, original: Uint8Array): Uint8Array {
  const encoding = encodingOf(original);
  const before = decodeExactly(original, encoding);
  const lineEnd = commonestLineEnd(before);
  const saved = lineEnd === "\n" ? text : text.replace(/\r?\n/g, lineEnd);
  const mark = before.startsWith("\ufeff") ? "\ufeff" : "";
  const bytes = encode(mark + saved, codecOf(encoding, original));
  if (mark || encoding === "utf-8") return bytes;
  return decodeExactly(bytes, encodingOf(bytes)) === saved ? bytes : Buffer.from(saved);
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
