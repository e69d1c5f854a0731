import { isDeepStrictEqual } from "node:util";
import { formatAt } from "../../core/formats/formats.js";
import { NOTE_KEY } from "../../core/formats/note-key.js";
import { AcervoError } from "../../errors.js";
import { isMarkdown } from "../../storage/layout.js";
import { decodeText, encodeLike, looksBinary } from "../../text/decode.js";
import { redact } from "../../text/secrets/secrets.js";
import { editMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";

/** A file of a brain on its way in or out, with its path in a workspace. */
export interface BrainFile {
  path: string;
  bytes: Uint8Array;
}

export const parseFile = ({ path, bytes }: BrainFile, modified = 0) =>
  isMarkdown(path) ? formatAt(path)?.parse({ bytes, stamp: "", modified }) : undefined;

/** Whether its front matter is its writer's, but for one key. */
export const isProse = (path: string) =>
  /^brains\/[^/]+\/(notes|articles|published|versions)\//.test(path);

/** The same bytes if the text stays the same. Otherwise the encoding and line ends are kept. */
export function rewriteText(bytes: Uint8Array, rewrite: (text: string) => string): Uint8Array {
  const before = decodeText(bytes);
  const after = rewrite(before);
  return after === before ? bytes : encodeLike(after, bytes);
}

export const isText = ({ path, bytes }: BrainFile) => isMarkdown(path) || !looksBinary(bytes);

/** A file that comes in as it is, but for keys of a known shape. */
export function withoutKeys(file: BrainFile): { bytes: Uint8Array; redacted: number } {
  const { text, count } = redact(isText(file) ? decodeText(file.bytes) : "", { keepGuesses: true });
  return { bytes: count > 0 ? encodeLike(text, file.bytes) : file.bytes, redacted: count };
}

type MapText = (value: string, key: string) => string;

/** Maps each text in a value. An entry of a list goes by the list's key. */
export function mapTexts(value: unknown, map: MapText, key = ""): unknown {
  if (typeof value === "string") return map(value, key);
  if (Array.isArray(value)) return value.map((entry) => mapTexts(entry, map, key));
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([name, inner]) => [name, mapTexts(inner, map, name)]);
  return Object.fromEntries(entries);
}

function setFields(text: string, changes: Record<string, unknown>): string | undefined {
  try {
    return editMarkdown(text, changes);
  } catch (error) {
    if (error instanceof AcervoError) return undefined;
    throw error;
  }
}

/** Rewrites only the keys that change. Undefined if the front matter cannot be edited safely. */
export function mapFields(text: string, map: (value: unknown, key: string) => unknown) {
  const { data, problem } = parseMarkdown(text);
  if (problem) return undefined;
  const changes = Object.entries(data)
    .map(([key, value]) => [key, map(value, key)] as const)
    .filter(([key, value]) => !isDeepStrictEqual(value, data[key]));
  return changes.length > 0 ? setFields(text, Object.fromEntries(changes)) : text;
}

const ID_LINE = /^([ \t]*id:[ \t]*).*$/im;

/** Writes the id down. In front matter that cannot be edited, only a line for it can be changed. */
export function withId({ path, bytes }: BrainFile, id: string): Uint8Array {
  return rewriteText(bytes, (text) => {
    const { data, body } = parseMarkdown(text);
    const own = data[NOTE_KEY];
    const key = Object.keys(data).find((name) => name.toLowerCase() === "id") ?? "id";
    const nested = { ...(typeof own === "object" && own), id };
    const edited = setFields(text, isProse(path) ? { [NOTE_KEY]: nested } : { [key]: id });
    return edited ?? text.slice(0, text.length - body.length).replace(ID_LINE, `$1${id}`) + body;
  });
}
