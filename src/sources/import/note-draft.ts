import { AcervoError } from "../../errors.js";
import { Fields } from "../../records/front-matter-fields.js";
import { digest } from "../../text/digest.js";
import { safeName } from "../../text/file-names.js";
import { editMarkdown, parseMarkdown, renderMarkdown } from "../../text/front-matter.js";
import { redact } from "../../text/secrets.js";
import { declaredTags, unreadDate } from "../note-file.js";
import { NOTE_KEY, ownLines } from "../note-key.js";
import { redactName } from "../note-names.js";
import type { LoadedAttachment } from "./attachments.js";
import type { ConvertedNote } from "./importer.js";

/** A converted note made fit to store: without secrets, and with room for Acervo's fields. */
export interface Draft {
  path: string;
  from: string;
  created: number;
  /** Its path below the import's folder, without an extension. */
  stem: string;
  /** What its file was called, which may not be a name that every system allows. */
  name: string;
  markdown: string;
  hash: string;
  redacted: number;
  attachments: LoadedAttachment[];
  warnings: string[];
}

/** Of all that a person can edit. Acervo's own fields change without the note being edited. */
export function contentHash(text: string): string {
  const [start, end] = ownLines(text, parseMarkdown(text)) ?? [0, 0];
  return digest((text.slice(0, start) + text.slice(end)).trimEnd());
}

export const withOwnFields = (markdown: string, fields: Record<string, unknown>) =>
  editMarkdown(markdown, { [NOTE_KEY]: fields });

const PLACEHOLDER = { id: "none" };

/** The markdown with a place for Acervo's fields, or why its front matter has none. */
function makeRoom(text: string): { markdown: string } | { problem: string } {
  try {
    const markdown = withOwnFields(text, PLACEHOLDER);
    if (ownLines(markdown, parseMarkdown(markdown))) return { markdown };
    return { problem: "The front matter is not written as `key: value` lines." };
  } catch (error) {
    if (error instanceof AcervoError) return { problem: error.message };
    throw error;
  }
}

function asText(text: string): string {
  const fields = new Fields(parseMarkdown(text).data);
  const rescued = { title: fields.text("title"), tags: declaredTags(fields) };
  return renderMarkdown({ ...rescued, [NOTE_KEY]: PLACEHOLDER }, text);
}

/** The redactor's mark would read as a list, or break the line, where YAML holds it bare. */
function quoteMarks(text: string): string {
  const { body } = parseMarkdown(text);
  const head = text.slice(0, text.length - body.length);
  const bare = /^([ \t]*(?:- |(?:- )?[\w.-][\w .-]{0,99}: ))(\[redacted\].*)$/gm;
  return head.replace(bare, (_, lead, value) => lead + JSON.stringify(value.trimEnd())) + body;
}

export function draftOf(note: ConvertedNote, attachments: LoadedAttachment[] = []): Draft {
  const body = redact(note.markdown.replaceAll("\0", ""));
  const text = body.count > 0 ? quoteMarks(body.text) : body.text;
  const names = note.place.map(redactName);
  const room = makeRoom(text);
  const markdown = "markdown" in room ? room.markdown : asText(text);
  const dateProblem = unreadDate(new Fields(parseMarkdown(markdown).data));
  const from = note.from.split(/(?<=[\\/])/).map((part) => redactName(part).text);
  // Two sources whose paths differ only in a secret are still two.
  const mark = from.join("") === note.from ? "" : `#${digest(note.from)}`;
  return {
    path: note.path,
    from: from.join("") + mark,
    created: note.created,
    stem: names.map((name) => safeName(name.text)).join("/"),
    name: names.at(-1)?.text ?? "",
    markdown,
    hash: contentHash(markdown),
    redacted: names.reduce((sum, name) => sum + name.count, body.count),
    attachments,
    warnings: [
      ...(note.warnings ?? []),
      ...("problem" in room ? [`${room.problem} It was imported as text.`] : []),
      ...(dateProblem ? [dateProblem] : []),
    ],
  };
}
