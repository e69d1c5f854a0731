import * as z from "zod";
import { listField, refField } from "../../core/workspace/input.js";
import { limits } from "../../limits.js";
import { isEncoding } from "../../text/decode.js";
import { redactName } from "../notes/note-names.js";

export const importOptions = z.strictObject({
  /** Reports what would happen, and changes nothing. */
  dryRun: z.boolean().default(false),
  /** A folder below notes/. Otherwise a folder's contents go under its own name. */
  into: z.string().max(limits.refLength).optional(),
  /** Of text files, in place of a guess. In a folder or archive, files in Unicode stay so. */
  encoding: z
    .string()
    .max(limits.nameLength)
    .refine(isEncoding, "is not a known encoding, such as utf-8, windows-1250 or shift_jis")
    .optional(),
  /** A lasting name for a temporary copy, by which the next import recognises its notes. */
  origin: z.string().min(1).max(limits.refLength).optional(),
  /**
   * For a file that may be a newer version of a note. `ask` leaves it out, and lists it under
   * `similar`. Otherwise both are kept, unless the note was imported from that very file.
   */
  onSimilar: z.enum(["ask", "keep-both", "replace"]).optional(),
  /** Refs from `similar` whose files replace them, whatever `onSimilar` says. */
  replace: listField(refField).optional(),
  /** The note or article that the one file replaces, whatever it is called. */
  versionOf: refField.optional(),
  /** Keeps the values listed under `guesses`: in all files, or in those with these paths. */
  keepOriginals: z.union([z.boolean(), listField(z.string().max(limits.refLength))]).optional(),
});

export type ImportOptions = z.input<typeof importOptions>;
export type Choices = Omit<
  z.output<typeof importOptions>,
  "into" | "origin" | "versionOf" | "encoding"
>;

/** A path, or a text about one, as a report shows it. */
export const shown = (path: string) =>
  path
    .split("/")
    .map((name) => redactName(name).text)
    .join("/");

export const keepsOriginal = ({ keepOriginals = false }: Choices, path: string) =>
  Array.isArray(keepOriginals) ? keepOriginals.includes(shown(path)) : keepOriginals;
