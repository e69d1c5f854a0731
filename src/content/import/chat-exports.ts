import { createReadStream, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Session } from "../../core/access/session.js";
import { AcervoError, systemCode } from "../../errors.js";
import { readZip } from "../../text/documents/zip.js";
import { CONVERSATIONS, PORTAL_PART } from "../history/export-zip.js";
import { jsonEntries } from "../history/json-entries.js";
import { chatgpt } from "../history/readers/chatgpt.js";
import { claudeAi } from "../history/readers/claude-ai.js";
import { emptyReport } from "./import-report.js";
import { isPassedOver } from "./source-files.js";

const FORMATS = [
  { reader: chatgpt, format: "ChatGPT export" },
  { reader: claudeAi, format: "Claude.ai export" },
];

const ACCOUNT_FILE = /(^|\/)(users?\.json|chat\.html|export_manifest\.json)$/i;

interface Listed {
  name: string;
  chunks(): AsyncIterable<Buffer>;
}

const folderOf = ({ name }: Listed) => name.slice(0, name.lastIndexOf("/") + 1);
const isVisible = ({ name }: { name: string }) => !name.split("/").some(isPassedOver);

/** The files of chats, unless they merely lie among notes, which are then what was asked for. */
function conversationsIn(files: Listed[]): Listed[] {
  const found = files.filter(({ name }) => CONVERSATIONS.test(name));
  const root = found[0] ? folderOf(found[0]) : "";
  const isWhole =
    files.every(({ name }) => name.startsWith(root)) &&
    (files.some(({ name }) => ACCOUNT_FILE.test(name)) ||
      files.every(({ name }) => /\.json$/i.test(name)));
  return isWhole ? found : [];
}

async function conversationsInZip(path: string): Promise<Listed[]> {
  const entries = (await readZip(path)).filter(isVisible);
  const own = conversationsIn(entries);
  // Notion, too, wraps its export in a zip, which need not be expanded to know it.
  const isWrapped = (name: string) =>
    entries.length === 1 && /\.zip$/i.test(name) && !/Part-\d+\.zip$/i.test(name);
  const inner = entries.find(({ name }) => PORTAL_PART.test(name) || isWrapped(name));
  if (own.length > 0 || !inner) return own;
  return conversationsIn((await readZip(await inner.read(), entries.length)).filter(isVisible));
}

async function candidatesAt(path: string): Promise<{ paths: string[]; first?: Listed }> {
  const onDisk = (file: string, name = "") => ({ name, chunks: () => createReadStream(file) });
  const stats = statSync(path);
  if (stats.isDirectory()) {
    const files = readdirSync(path, { withFileTypes: true })
      .filter((entry) => isVisible(entry) && (entry.isFile() || entry.isDirectory()))
      .map(({ name }) => onDisk(join(path, name), name));
    const found = conversationsIn(files);
    return { paths: found.map(({ name }) => join(path, name)), first: found[0] };
  }
  if (!stats.isFile() || !/\.(json|zip)$/i.test(path)) return { paths: [] };
  const [first] = /\.zip$/i.test(path) ? await conversationsInZip(path) : [onDisk(path)];
  return { paths: [path], first };
}

/** Set if the path is an export of ChatGPT or Claude.ai: its zip, its folder or its file of chats. */
export async function chatExportAt(path: string) {
  try {
    const { paths, first } = await candidatesAt(resolve(path));
    for await (const entry of jsonEntries(first?.chunks() ?? [], () => {})) {
      const known = FORMATS.find(({ reader }) => reader.recognises(entry));
      return known && { paths, format: known.format };
    }
  } catch (error) {
    // What cannot be read tells nothing of its format, and the import of documents says why.
    if (!(error instanceof AcervoError) && !systemCode(error)) throw error;
  }
  return undefined;
}

/** Imports an export of chats into this device's history. Undefined if the path is no such export. */
export async function importChatExport(session: Session, path: string, dryRun: boolean) {
  const found = await chatExportAt(path);
  if (!found) return undefined;
  const { paths, format } = found;
  if (!session.mayUseDevice) {
    throw new AcervoError(
      "not_permitted",
      `This is a ${format}. Chats go into the chat history, which only the workspace's owner may use, and not with a limited token.`,
      "Import it into Acervo on your own machine. Nothing was stored here.",
    );
  }
  const { importTranscripts } = await import("../history/import-history.js");
  const { added: _, ...report } = await importTranscripts(session, paths, { path, dryRun });
  const imported = report.imported + report.updated;
  return { ...emptyReport(""), ...report, imported, format, unit: "chat" as const };
}
