import { closeSync, constants, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { limits } from "../../limits.js";
import { isCode } from "../../text/code/languages.js";
import { decodeDocument, looksBinary } from "../../text/decode.js";
import { isDocument, isPicture } from "../../text/documents/documents.js";
import { skippedByContent } from "./skip-rules.js";
import { type FoundFile, faultOf } from "./walk.js";

export type FileKind = "code" | "prose" | "pdf" | "document" | "text";

export interface ReadFile {
  bytes: Uint8Array;
  /** Empty for what has yet to be converted. */
  text: string;
}

export interface Unread {
  skipped: string;
  /** Set when it is a fault, and not a rule, that keeps the file out. */
  failed?: true;
}

const PROSE = /\.(md|markdown|mdx|txt|text|rst|adoc|org)$|(^|\/)(readme|changelog|licen[cs]e)$/i;

/** A smaller picture is an icon. */
const LEAST_SCAN_BYTES = 4000;

const maxBytes: Record<FileKind, number> = {
  code: limits.sourceFileBytes,
  text: limits.sourceFileBytes,
  prose: limits.noteBytes,
  pdf: limits.documentBytes,
  document: limits.documentBytes,
};

export function kindOf(name: string): FileKind {
  if (isCode(name)) return "code";
  if (PROSE.test(name)) return "prose";
  if (/\.pdf$/i.test(name)) return "pdf";
  return isDocument(name) ? "document" : "text";
}

/** A file may have become a link or a pipe since it was listed. */
function bytesOf(path: string): Uint8Array {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return readFileSync(file);
  } finally {
    closeSync(file);
  }
}

/** Reads a file, unless its size or content rules it out. */
export function readFile(root: string, { name, size }: FoundFile): ReadFile | Unread {
  const kind = kindOf(name);
  if (size === 0) return { skipped: "empty" };
  if (size < LEAST_SCAN_BYTES && isPicture(name)) return { skipped: "binary" };
  if (size > maxBytes[kind]) return { skipped: `larger than ${maxBytes[kind] / 1e6} MB` };
  let bytes: Uint8Array;
  try {
    bytes = bytesOf(join(root, name));
  } catch (error) {
    return { skipped: faultOf(error), failed: true };
  }
  if (kind === "pdf" || kind === "document") return { bytes, text: "" };
  if (looksBinary(bytes)) return { skipped: "binary" };
  const { text } = decodeDocument(bytes);
  if (text.trim() === "") return { skipped: "empty" };
  const skipped = kind === "prose" ? undefined : skippedByContent(text);
  return skipped ? { skipped } : { bytes, text };
}
