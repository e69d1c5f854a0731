import { createReadStream, statSync } from "node:fs";
import { AcervoError, systemCode } from "../../errors.js";
import { decodeText, looksBinary } from "../../text/decode.js";
import { invalid } from "./values.js";

/** The text itself, or that of stdin for `-`. */
export async function textOrStdin(text: string, maxBytes: number): Promise<string> {
  return text === "-" ? readText("-", maxBytes) : text;
}

/** The text of a file, or of stdin for `-`. */
export async function readText(path: string, maxBytes: number): Promise<string> {
  const source = path === "-" ? "The input" : `"${path}"`;
  const tooLarge = () =>
    invalid(`${source} is over the limit of ${maxBytes / 1e6} MB.`, "Split it into smaller parts.");
  // The limit counts UTF-8, and the same text can take twice the room in UTF-16.
  const maxRawBytes = 2 * maxBytes + 2;
  if (path !== "-" && sizeOf(path) > maxRawBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    if (size > maxRawBytes) throw tooLarge();
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (size > maxBytes && leastTextBytes(bytes) > maxBytes) throw tooLarge();
  if (looksBinary(bytes)) throw invalid(`${source} is not text.`, "Save it as plain text first.");
  const text = decodeText(bytes);
  if (Buffer.byteLength(text) > maxBytes) throw tooLarge();
  return text;
}

/** The least that the bytes come to as UTF-8, in any encoding, found without making a string. */
function leastTextBytes(bytes: Buffer): number {
  const [NUL, CR, LONGEST_MARK] = [0, 13, 3];
  let count = 0;
  for (let at = LONGEST_MARK; at < bytes.length; at++) {
    if (bytes[at] !== NUL && bytes[at] !== CR) count++;
  }
  return count;
}

function sizeOf(path: string): number {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return stats.size;
  } catch (error) {
    if (systemCode(error) !== "ENOENT" && systemCode(error) !== "ENOTDIR") throw error;
    throw new AcervoError("not_found", `There is no file at "${path}".`, "Check the path.");
  }
  throw invalid(`"${path}" is a folder.`, "Name a file. `acervo import` takes a folder of notes.");
}
