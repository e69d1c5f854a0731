import { codecOf, decodeExactly, encode, encodingOf } from "../../text/decode.js";

interface ExactText {
  text: string;
  /** Gives back the same bytes for the same text, or nothing if an edit would spoil the file. */
  encode(text: string): Uint8Array | undefined;
}

const beyondAscii = (text: string) => text.replace(/\p{ASCII}/gu, "").length;

export function exactText(bytes: Buffer): ExactText {
  const codec = codecOf(encodingOf(bytes), bytes);
  const raw = decodeExactly(bytes, codec);
  const mark = raw.startsWith("\ufeff") ? "\ufeff" : "";
  // Line ends of several kinds stay in the text.
  const [lineEnd = "\n", another] = new Set(raw.match(/\r\n?|\n/g));
  const end = another ? "\n" : lineEnd;
  // Clients read UTF-8, so they would misread a letter that was added in Windows-1252.
  const isSafe = (edited: string) =>
    bytes.equals(encode(raw, codec)) &&
    (codec.startsWith("utf-") || beyondAscii(edited) <= beyondAscii(raw));
  return {
    text: raw.slice(mark.length).replaceAll(end, "\n"),
    encode: (edited) =>
      isSafe(edited) ? encode(mark + edited.replaceAll("\n", end), codec) : undefined,
  };
}
