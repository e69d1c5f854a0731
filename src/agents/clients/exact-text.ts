import { isUtf8 } from "node:buffer";
import { decodeText, encodeLike } from "../../text/decode.js";

interface ExactText {
  text: string;
  /** Gives back the same bytes for the same text. Missing if that cannot be done. */
  encode?: (text: string) => Uint8Array;
}

const STRAY_BYTE = 0xdc00;

/** Each byte that is not UTF-8 becomes a lone surrogate, so that it can be written back as it was. */
function decodeKeepingStrays(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString("latin1").replace(/[\x80-\xff]+/g, (run) => {
    const part = Buffer.from(run, "latin1");
    if (isUtf8(part)) return part.toString();
    return Array.from(part, (byte) => String.fromCharCode(STRAY_BYTE + byte)).join("");
  });
}

function encodeKeepingStrays(text: string): Buffer {
  const parts = text.split(/([\udc80-\udcff])/u);
  return Buffer.concat(
    parts.map((part, at) =>
      at % 2 === 1 ? Buffer.of(part.charCodeAt(0) - STRAY_BYTE) : Buffer.from(part),
    ),
  );
}

/** What is added to a Windows-1252 file is written as UTF-8, since that is what clients read. */
export function exactText(bytes: Buffer): ExactText {
  if (bytes.includes(0)) {
    const text = decodeText(bytes);
    const encode = (edited: string) => encodeLike(edited, bytes);
    return bytes.equals(encode(text)) ? { text, encode } : { text };
  }
  const raw = decodeKeepingStrays(bytes);
  const mark = raw.startsWith("\ufeff") ? "\ufeff" : "";
  // Line ends of several kinds stay in the text.
  const [lineEnd = "\n", another] = new Set(raw.match(/\r\n?|\n/g));
  const end = another ? "\n" : lineEnd;
  return {
    text: raw.slice(mark.length).replaceAll(end, "\n"),
    encode: (edited) => encodeKeepingStrays(mark + edited.replaceAll("\n", end)),
  };
}
