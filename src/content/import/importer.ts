import type { OnProgress } from "../../progress.js";
import type { StatedEncoding } from "../../text/decode.js";

/** How the files of one import are read. */
export interface Reading {
  encoding?: StatedEncoding | undefined;
  progress?: OnProgress | undefined;
  signal?: AbortSignal | undefined;
}

export interface Attachment {
  /** The link's destination, as the markdown has it. */
  link: string;
  name: string;
  /** Its path below the import's folder, if it keeps one. Its links are then left as they are. */
  place?: string[];
  size: number;
  read(): Promise<Uint8Array>;
}

/** One note, converted to markdown but not yet redacted or named. */
export interface ConvertedNote {
  /** What the report calls it. */
  path: string;
  /** Identifies the source from one import to the next: its absolute path, through any archive. */
  from: string;
  /** Where it belongs below the import's folder: any folders, then a name with no extension. */
  place: string[];
  /** With its front matter, if it has any. */
  markdown: string;
  created: number;
  attachments?: Attachment[];
  /** What could not be converted. */
  warnings?: string[];
}

export interface Skipped {
  path: string;
  reason: string;
}

export interface SourceFile
  extends Omit<ConvertedNote, "markdown" | "attachments" | "warnings">,
    Reading {
  /** In lower case, with its dot. */
  extension: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** A folder or a zip, without its hidden files. */
export interface SourceTree extends Reading {
  /** The folder's name, the archive's without its extension, or "" for a single file. */
  name: string;
  files: SourceFile[];
  /** The names of the hidden files and folders, such as ".obsidian". */
  hidden?: Set<string>;
  /** The zone of times that have no offset. */
  timeZone?: string | undefined;
}

/** Converts one kind of file. A file may hold many notes, and any of them may be unreadable. */
export interface Importer {
  /** What the report calls a single file of this kind. */
  format?: string;
  extensions: string[];
  maxBytes: number;
  convert(
    file: SourceFile,
    bytes: Uint8Array,
  ): Iterable<ConvertedNote | Skipped> | AsyncIterable<ConvertedNote | Skipped>;
}

/** Converts an application's export, whose files only make sense together. */
export interface TreeImporter {
  format: string;
  detect(tree: SourceTree): boolean | Promise<boolean>;
  convert(tree: SourceTree): AsyncIterable<ConvertedNote | Skipped>;
}
