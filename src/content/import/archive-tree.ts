import { parse } from "node:path";
import { limits } from "../../limits.js";
import { refusal, refuseOver } from "../../text/documents/refusal.js";
import { expandedSize, readZip, type ZipEntry } from "../../text/documents/zip.js";
import type { SourceFile, SourceTree } from "./importer.js";
import { isPassedOver, type Source, sourceFile } from "./source-files.js";

const ARCHIVES = [".zip", ".bear2bk", ".textpack"];

export const isArchive = (file: SourceFile) => ARCHIVES.includes(file.extension);

/** What an archive and all those inside it have expanded to so far. */
export interface Allowance {
  depth: number;
  used: { bytes: number; entries: number };
}

export const freshAllowance = (): Allowance => ({ depth: 0, used: { bytes: 0, entries: 0 } });

async function entriesOf(file: SourceFile, { depth, used }: Allowance): Promise<ZipEntry[]> {
  if (depth >= limits.archiveDepth) {
    const hint = "Unpack it, and import the folder.";
    throw refusal(`It is an archive nested more than ${limits.archiveDepth} deep.`, hint);
  }
  if (file.size === 0) throw refusal("It is empty.");
  const entries = await readZip(depth === 0 ? file.from : await file.read(), used.entries);
  const bytes = used.bytes + expandedSize(entries);
  refuseOver(limits.archiveBytes, bytes, "expands to");
  used.bytes = bytes;
  used.entries += entries.length;
  return entries;
}

const namesOf = (entry: ZipEntry) => entry.name.split("/").filter((name) => !/^\.?$/.test(name));

function whyNot(entry: ZipEntry): string | undefined {
  if (/^(\/|[a-z]:\/)/i.test(entry.name) || namesOf(entry).includes("..")) {
    return "Its path leads out of the archive.";
  }
  return entry.isLink ? "It is a link, which is not followed in an archive." : undefined;
}

function listTree(archive: SourceFile, entries: ZipEntry[]): Source {
  const { name } = parse(archive.path);
  const tree = { name, files: [] as SourceFile[], hidden: new Set<string>() };
  const skipped: Source["skipped"] = [];
  const visible = new Map<string, ZipEntry>();
  for (const entry of entries) {
    const path = namesOf(entry).join("/");
    const hidden = namesOf(entry).find(isPassedOver);
    const reason = whyNot(entry);
    if (reason) skipped.push({ path: entry.name, reason });
    else if (hidden) tree.hidden.add(hidden);
    else if (visible.has(path)) skipped.push({ path, reason: "The archive holds its name twice." });
    else if (path) visible.set(path, entry);
  }
  // Zipping a folder puts it inside an archive of the same name, which would be a level too many.
  const cut = [...visible.keys()].every((path) => path.startsWith(`${name}/`)) ? 1 : 0;
  for (const [path, entry] of [...visible].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const { size, modified, read } = entry;
    const names = path.split("/").slice(cut);
    tree.files.push(sourceFile(`${archive.from}/${path}`, names, { size, modified, read }));
  }
  return { ...tree, skipped };
}

/** Notion wraps an export's parts, which link to each other, in one more zip. */
const isWrapper = ({ files }: SourceTree) =>
  files.length > 0 && files.every(({ path }) => /^[^/]*Part-\d+\.zip$/i.test(path));

/** The files in an archive. Throws `invalid_input` if it is broken or past a limit. */
export async function openArchive(file: SourceFile, allowance: Allowance): Promise<Source> {
  const tree = listTree(file, await entriesOf(file, allowance));
  if (!isWrapper(tree)) return tree;
  const parts: Source[] = [];
  const inner = { ...allowance, depth: allowance.depth + 1 };
  for (const part of tree.files) parts.push(await openArchive(part, inner));
  return {
    name: tree.name,
    files: parts.flatMap(({ files }) => files),
    skipped: [tree, ...parts].flatMap(({ skipped }) => skipped),
  };
}
