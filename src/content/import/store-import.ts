import type { Session } from "../../core/access/session.js";
import type { Choices } from "./import-options.js";
import type { ImportReport } from "./import-report.js";
import type { SourceFile } from "./importer.js";

/** The import of a store of records, which does not become notes. */
export interface StoreImport extends Choices {
  session: Session;
  /** The folder's or the archive's name, or "" for a single file. */
  name: string;
  files: SourceFile[];
  /** The file by which the store was recognised. */
  entry: SourceFile;
  /** The category that the caller named. */
  into: string | undefined;
  origin: string | undefined;
  tally: ImportReport;
  signal: AbortSignal;
}
