import type { Session } from "../../workspace/session.js";
import type { SourceFile } from "./importer.js";
import type { ImportReport } from "./note-saver.js";

/** The import of a store of records, which does not become notes. */
export interface StoreImport {
  session: Session;
  files: SourceFile[];
  /** The file by which the store was recognised. */
  entry: SourceFile;
  /** The category that the caller named. */
  into: string | undefined;
  dryRun: boolean;
  tally: ImportReport;
}
