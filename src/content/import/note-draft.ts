import { Fields } from "../../core/formats/front-matter-fields.js";
import { unreadDate } from "../../core/formats/note-file.js";
import { contentHash, withRoom } from "../../core/formats/note-text.js";
import { digest } from "../../text/digest.js";
import { safeName } from "../../text/file-names.js";
import { redact } from "../../text/secrets/secrets.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { redactName } from "../notes/note-names.js";
import type { LoadedAttachment } from "./attachments.js";
import { guessesIn } from "./guesses.js";
import type { Guess } from "./import-report.js";
import type { ConvertedNote } from "./importer.js";

/** A note's text made fit to store, with room for Acervo's fields. */
export interface Wording {
  markdown: string;
  hash: string;
  /** How many secrets were taken out. */
  redacted: number;
  problem?: string;
}

export interface Draft {
  path: string;
  from: string;
  created: number;
  /** Its path below the import's folder, without an extension. */
  stem: string;
  /** What its file was called, which may not be a name that every system allows. */
  name: string;
  /** Without any secret, and without only those of a known shape. */
  safe: Wording;
  original: Wording;
  /** The one of the two that is to be stored. */
  wanted: Wording;
  guesses: Guess[];
  attachments: LoadedAttachment[];
  warnings: string[];
}

/** The redactor's mark would read as a list, or break the line, where YAML holds it bare. */
function quoteMarks(text: string): string {
  const { body } = parseMarkdown(text);
  const head = text.slice(0, text.length - body.length);
  const bare = /^([ \t]*(?:- |(?:- )?[\w.-][\w .-]{0,99}: ))(\[redacted\].*)$/gm;
  return head.replace(bare, (_, lead, value) => lead + JSON.stringify(value.trimEnd())) + body;
}

export function draftOf(
  note: ConvertedNote,
  attachments: LoadedAttachment[],
  keep: boolean,
): Draft {
  const source = note.markdown.replaceAll("\0", "");
  const names = note.place.map((name) => redactName(name));
  function wording(keepGuesses: boolean): Wording {
    const { text, count } = redact(source, { keepGuesses });
    const room = withRoom(count > 0 ? quoteMarks(text) : text);
    const beside = [
      ...names.map((name) => name.count),
      ...attachments.map((file) => file.redacted),
    ];
    const redacted = beside.reduce((sum, more) => sum + more, count);
    return { ...room, hash: contentHash(room.markdown), redacted };
  }
  const safe = wording(false);
  const original = safe.redacted > 0 ? wording(true) : safe;
  const wanted = keep ? original : safe;
  const dateProblem = unreadDate(new Fields(parseMarkdown(wanted.markdown).data));
  const from = note.from.split(/(?<=[\\/])/).map((part) => redactName(part).text);
  // Two sources whose paths differ only in a secret are still two.
  const mark = from.join("") === note.from ? "" : `#${digest(note.from)}`;
  return {
    path: note.path,
    from: from.join("") + mark,
    created: note.created,
    stem: names.map((name) => safeName(name.text)).join("/"),
    name: names.at(-1)?.text ?? "",
    safe,
    original,
    wanted,
    guesses: wanted.hash === original.hash ? [] : guessesIn(note.path, source),
    attachments,
    warnings: [
      ...(note.warnings ?? []),
      ...(wanted.problem ? [`${wanted.problem} It was imported as text.`] : []),
      ...(dateProblem ? [dateProblem] : []),
    ],
  };
}
