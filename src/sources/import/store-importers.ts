import type { Session } from "../../workspace/session.js";
import { MANIFEST } from "../export/archive-layout.js";
import type { SourceFile } from "./importer.js";
import type { ImportReport } from "./note-saver.js";
import type { StoreImport } from "./store-import.js";

/** What a report counts, where that is not notes. */
export type Unit = "article" | "memory" | "file";

interface StoreImporter {
  format: string;
  unit: Unit;
  /** The file that shows the others to be a store of this kind. */
  entry(files: SourceFile[]): SourceFile | undefined;
  load(): Promise<(work: StoreImport) => Promise<void>>;
}

const alone = (name: RegExp) => (files: SourceFile[]) =>
  files.length === 1 ? files.find(({ path }) => name.test(path)) : undefined;

const storeImporters: StoreImporter[] = [
  {
    format: "Acervo export",
    unit: "file",
    entry(files) {
      const manifest = files.find(({ path }) => `/${path}`.endsWith(`/${MANIFEST}`));
      const root = manifest?.path.slice(0, -MANIFEST.length) ?? "";
      // An export that merely lies in a folder of notes is not what was asked for.
      return files.every(({ path }) => path.startsWith(root)) ? manifest : undefined;
    },
    load: async () => (await import("../export/restore.js")).restore,
  },
  {
    format: "MCP memory store",
    unit: "memory",
    entry: alone(/\.(?:jsonl|ndjson)$|memory[^/]*\.json$/i),
    load: async () => (await import("./mcp-memory.js")).importMcpMemory,
  },
  {
    format: "agent instructions",
    unit: "memory",
    entry: alone(/^(?:claude|agents|gemini)(?:\.local|\.override)?\.md$/i),
    load: async () => (await import("./instructions.js")).importInstructions,
  },
];

/** Imports the files if they are a store of records, and otherwise gives undefined. */
export async function importStore(
  session: Session,
  work: Pick<StoreImport, "files" | "into" | "dryRun">,
) {
  for (const { format, unit, entry: find, load } of storeImporters) {
    const entry = find(work.files);
    if (!entry) continue;
    const counts = { imported: 0, updated: 0, unchanged: 0, attachments: 0, redacted: 0 };
    const tally: ImportReport = { ...counts, skipped: [], warnings: [], brain: "" };
    await (await load())({ ...work, session, entry, tally });
    return { ...tally, format, unit };
  }
  return undefined;
}
