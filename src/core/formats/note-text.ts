import { AcervoError } from "../../errors.js";
import { digest } from "../../text/digest.js";
import { editMarkdown, parseMarkdown, renderMarkdown } from "../../text/yaml/front-matter.js";
import { Fields } from "./front-matter-fields.js";
import { declaredTags } from "./note-file.js";
import { NOTE_KEY, ownFields, ownLines } from "./note-key.js";

// A note's whole file, for the calls that replace all of it but Acervo's own fields.

/** Of all that a person can edit. Acervo's own fields change without the note being edited. */
export function contentHash(text: string): string {
  const [start, end] = ownLines(text, parseMarkdown(text)) ?? [0, 0];
  return digest((text.slice(0, start) + text.slice(end)).trimEnd());
}

export const asMap = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && !Array.isArray(value) ? { ...value } : {};

export const ownFieldsOf = (text: string) => asMap(ownFields(text));

export const withOwnFields = (markdown: string, fields: Record<string, unknown>) =>
  editMarkdown(markdown, { [NOTE_KEY]: fields });

/** The text after Acervo mended its links, which is no edit of what was imported. */
export function stillAsImported(before: string, mended: string): string {
  const own = ownFieldsOf(before);
  const stamp = asMap(own.imported);
  if (stamp.hash !== contentHash(before)) return mended;
  const imported = { source: stamp.hash, ...stamp, hash: contentHash(mended) };
  return withOwnFields(mended, { ...own, imported });
}

const PLACEHOLDER = { id: "none" };

function asText(text: string): string {
  const fields = new Fields(parseMarkdown(text).data);
  const rescued = { title: fields.text("title"), tags: declaredTags(fields) };
  return renderMarkdown({ ...rescued, [NOTE_KEY]: PLACEHOLDER }, text);
}

/** The markdown with a place for Acervo's fields. Front matter that has none becomes text. */
export function withRoom(text: string): { markdown: string; problem?: string } {
  try {
    const markdown = withOwnFields(text, PLACEHOLDER);
    if (ownLines(markdown, parseMarkdown(markdown))) return { markdown };
    const problem = "The front matter is not written as `key: value` lines.";
    return { markdown: asText(text), problem };
  } catch (error) {
    if (error instanceof AcervoError) return { markdown: asText(text), problem: error.message };
    throw error;
  }
}
