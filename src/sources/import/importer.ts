/** One note, converted to markdown but not yet redacted or named. */
export interface ConvertedNote {
  /** What the report calls it. */
  path: string;
  /** Identifies the source from one import to the next: its absolute path. */
  from: string;
  /** Where it belongs below the import's folder: any folders, then a name with no extension. */
  place: string[];
  /** With its front matter, if it has any. */
  markdown: string;
  created: number;
}

export interface Skipped {
  path: string;
  reason: string;
}

export interface SourceFile extends Omit<ConvertedNote, "markdown"> {
  /** In lower case, with its dot. */
  extension: string;
  size: number;
}

/** Converts one kind of file. A file may hold many notes, and any of them may be unreadable. */
export interface Importer {
  extensions: string[];
  maxBytes: number;
  convert(
    file: SourceFile,
    bytes: Uint8Array,
  ): Iterable<ConvertedNote | Skipped> | AsyncIterable<ConvertedNote | Skipped>;
}
