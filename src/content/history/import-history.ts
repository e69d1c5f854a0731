import { existsSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { AcervoError, systemCode } from "../../errors.js";
import { limits } from "../../limits.js";
import { transcriptsAt, transcriptsOnThisMachine } from "./find-transcripts.js";
import { previewChat } from "./preview-chat.js";
import { readChats } from "./read-chats.js";
import { readers } from "./readers/index.js";
import { storeChat } from "./store-chat.js";

/** `imported`, `updated` and `unchanged` count chats, and `added` counts messages. */
export interface HistoryReport {
  imported: number;
  updated: number;
  unchanged: number;
  added: number;
  redacted: number;
  skipped: { path: string; reason: string }[];
  warnings: string[];
}

const UNKNOWN =
  "It is not a transcript of Claude Code, Codex, OpenCode, Gemini CLI, ChatGPT or Claude.ai.";

const importInput = z.strictObject({
  path: z.string().min(1).max(limits.refLength).optional(),
  /** Only this application's chats. */
  app: z.enum(readers.map((reader) => reader.app)).optional(),
  /** The folder of the project that the chats belong to, whatever their transcripts say. */
  project: z.string().min(1).max(limits.refLength).optional(),
});

export type HistoryImportOptions = Omit<z.input<typeof importInput>, "path">;

type Options = HistoryImportOptions & { dryRun?: boolean };

/** A fault of one transcript, as opposed to one of the workspace. */
function reasonFor(error: unknown, file: string): string {
  if (error instanceof AcervoError && error.code === "invalid_input") return error.message;
  const isOwn = error instanceof Error && "path" in error && String(error.path).startsWith(file);
  if (isOwn) return `It cannot be read (${systemCode(error)}).`;
  throw error;
}

async function importFile(
  session: Session,
  file: { path: string; name: string; onBytes(count: number): void },
  { app, project, dryRun }: Options,
  report: HistoryReport,
): Promise<void> {
  const skip = (reason: string) => void report.skipped.push({ path: file.name, reason });
  let [damaged, found, stored] = [0, 0, 0];
  try {
    const stats = statSync(file.path);
    if (stats.isFile() && stats.size === 0) return skip("It is empty.");
    const listeners = { onBytes: file.onBytes, onDamage: () => damaged++ };
    for await (const chat of readChats(file.path, listeners)) {
      found++;
      if (chat.app !== (app ?? chat.app)) return skip(`It is a transcript of ${chat.app}.`);
      const folder = project === undefined ? chat.folder : resolve(project);
      const storing = (dryRun ? previewChat : storeChat)(session, { ...chat, folder });
      const result = await storing.catch((error: unknown) => skip(reasonFor(error, file.path)));
      if (!result) continue;
      if ("forgotten" in result) {
        skip(
          `You forgot a chat of it. To bring that back, delete the workspace's ${result.forgotten}.`,
        );
        continue;
      }
      stored++;
      report[result.outcome]++;
      report.added += result.added;
      report.redacted += result.redacted;
    }
  } catch (error) {
    return skip(reasonFor(error, file.path));
  }
  if (found === 0) return skip(damaged > 0 ? "It is not valid JSON, or is cut short." : UNKNOWN);
  if (stored === 0 && report.skipped.at(-1)?.path !== file.name) skip("It holds no messages.");
  if (damaged > 0) {
    report.warnings.push(
      `${file.name}: entries that are not valid JSON were left out: ${damaged}.`,
    );
  }
}

/** Reads files that were found at `path`, of which one must then hold a chat, or on this machine. */
export async function importTranscripts(
  session: Session,
  paths: string[],
  { path, ...options }: Options & { path: string | undefined },
): Promise<HistoryReport> {
  const top = path && resolve(path);
  const sizes = paths.map((file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const progress = (done: number) =>
    session.workspace.progress({ task: "Reading chats", done, total, unit: "bytes" });
  const counts = { imported: 0, updated: 0, unchanged: 0, added: 0, redacted: 0 };
  const report: HistoryReport = { ...counts, skipped: [], warnings: [] };
  let done = 0;
  for (const [place, file] of paths.entries()) {
    let read = done;
    const onBytes = (count: number) => {
      read += count;
      if (read < total) progress(read);
    };
    const name = (top && relative(top, file).replaceAll("\\", "/")) || file;
    await importFile(session, { path: file, name, onBytes }, options, report);
    done += sizes[place] ?? 0;
    progress(done);
  }
  if (path !== undefined && report.imported + report.updated + report.unchanged === 0) {
    throw new AcervoError(
      "invalid_input",
      `No chat could be read from ${path}. ${report.skipped[0]?.reason ?? "It holds none."}`,
      { step: "import", advice: "Name a transcript, an export or a folder of them." },
    );
  }
  for (const warning of report.warnings) session.workspace.warn(warning);
  return report;
}

export const importHistory = operation({
  input: importInput,
  access: { onlyPeople: "writeStores", to: "import chat history" },
  async run(session, { path, ...options }): Promise<HistoryReport> {
    const top = path === undefined ? undefined : resolve(path);
    if (top !== undefined && !existsSync(top)) {
      const hint = "Check the path, or leave it out to find the chats on this machine.";
      throw new AcervoError("not_found", `There is nothing at ${path}.`, hint);
    }
    const paths = top === undefined ? transcriptsOnThisMachine(options.app) : transcriptsAt(top);
    return importTranscripts(session, paths, { ...options, path });
  },
});
