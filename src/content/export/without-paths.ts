import { NOTE_KEY } from "../../core/formats/note-key.js";
import { isExtraction, isMarkdown } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { hidePath, isWholePath, namesIn } from "../../text/hidden-path.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { type BrainFile, isProse, mapFields, mapTexts, rewriteText } from "./file-fields.js";

/** The lines that hold a path, for front matter that cannot be read as a whole. */
const PATH_LINE = /^([ \t-]*(from|root|ref): )(.+)$/gm;

/** The file's name and the folders that the note is in too, by which a moved source is found. */
function namesShown(source: string, note: string): number {
  const [theirs, ours] = [namesIn(source), note.split("/").slice(3)];
  let shown = 1;
  while (shown < ours.length && ours.at(-shown - 1) === theirs.at(-shown - 1)) shown++;
  return shown;
}

export const hiddenRef = (ref: string) =>
  ref.startsWith("file:") && isWholePath(ref.slice(5)) ? `file:${hidePath(ref.slice(5), 1)}` : ref;

function hidden(value: string, key: string, note: string): string {
  if (!isWholePath(value)) return hiddenRef(value);
  if (key === "from") return hidePath(value, namesShown(value, note));
  return key === "root" ? hidePath(value) : value;
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function hideInFrontMatter(text: string, path: string): string {
  const hide = (value: string, key: string) => hidden(value, key, path);
  const edited = mapFields(text, (value, key) => {
    if (key === NOTE_KEY) return mapTexts(value, hide);
    return !isProse(path) && /^(evidence|links)$/i.test(key) ? mapTexts(value, hide) : value;
  });
  if (edited !== undefined) return edited;
  const { body } = parseMarkdown(text);
  const head = text.slice(0, text.length - body.length);
  const hideLine = (line: string, lead: string, key: string, written: string) => {
    const value = String(fromJson(written));
    return hide(value, key) === value ? line : lead + JSON.stringify(hide(value, key));
  };
  return head.replace(PATH_LINE, hideLine) + body;
}

/**
 * A file without the paths of this machine that Acervo wrote in it. Undefined for what a model
 * found in an indexed file, which stays behind with its folder.
 */
export function withoutPaths({ path, bytes }: BrainFile): Uint8Array | undefined {
  if (isExtraction(path)) return /"source":\s*"file:/.test(decodeText(bytes)) ? undefined : bytes;
  return isMarkdown(path) ? rewriteText(bytes, (text) => hideInFrontMatter(text, path)) : bytes;
}
