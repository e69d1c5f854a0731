import { basename } from "node:path";
import type { Session } from "../../core/access/session.js";
import { MANIFEST } from "../export/archive-layout.js";
import { CURSOR_RULE } from "./export-signs.js";
import { emptyReport } from "./import-report.js";
import type { SourceFile } from "./importer.js";
import type { StoreImport } from "./store-import.js";

/** What a report counts, where that is not notes. */
export type Unit = "article" | "memory" | "file" | "chat";

interface StoreImporter {
  format: string;
  unit: Unit;
  /** The file that shows the others to be a store of this kind. */
  entry(
    files: SourceFile[],
    name: string,
  ): SourceFile | undefined | Promise<SourceFile | undefined>;
  load(): Promise<(work: StoreImport) => Promise<void>>;
}

const INSTRUCTIONS = /^(?:claude|agents|gemini)(?:\.local|\.override)?\.md$/i;

/** Whether a whole path names instructions or rules, which belong to the project that they are in. */
export const isInstructions = (path: string) =>
  INSTRUCTIONS.test(basename(path)) || /(?:\.mdc|\.cursorrules|\.cursor[\\/]rules)$/i.test(path);

/** A folder of notes may hold a rule too, so any other file must be in one that is called `rules`. */
function cursorRule(files: SourceFile[], name: string) {
  const rules = files.filter(({ path }) => CURSOR_RULE.test(path));
  return name === "rules" || rules.length === files.length ? rules[0] : undefined;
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
    format: "mem0 export",
    unit: "memory",
    entry: async (files) =>
      files.length <= 2 ? (await import("./mem0.js")).mem0Export(files) : undefined,
    load: async () => (await import("./mem0.js")).importMem0,
  },
  {
    format: "claude-mem database",
    unit: "memory",
    entry: (files) =>
      alone(/\.(db|sqlite3?)$/i)(files) ?? files.find(({ path }) => path === "claude-mem.db"),
    load: async () => (await import("./claude-mem.js")).importClaudeMem,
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
    entry: alone(INSTRUCTIONS),
    load: async () => (await import("./instructions.js")).importInstructions,
  },
  {
    format: "Cursor rules",
    unit: "memory",
    entry: cursorRule,
    load: async () => (await import("./cursor-rules.js")).importCursorRules,
  },
  {
    format: "Claude Code memory",
    unit: "memory",
    entry: async (files) => (await import("./claude-memory.js")).claudeMemoryIn(files),
    load: async () => (await import("./claude-memory.js")).importClaudeMemory,
  },
];

/** Imports the files if they are a store of records, and otherwise gives undefined. */
export async function importStore(
  session: Session,
  work: Omit<StoreImport, "session" | "entry" | "tally">,
) {
  for (const { format, unit, entry: find, load } of storeImporters) {
    const entry = await find(work.files, work.name);
    if (!entry) continue;
    const tally = emptyReport("");
    await (await load())({ ...work, session, entry, tally });
    return { ...tally, format, unit };
  }
  return undefined;
}
