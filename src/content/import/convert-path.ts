import { realpathSync } from "node:fs";
import { parse } from "node:path";
import type { Session } from "../../core/access/session.js";
import { type Allowance, freshAllowance, isArchive, openArchive } from "./archive-tree.js";
import { lastingName } from "./export-signs.js";
import type { ImportOptions } from "./import-options.js";
import type { ConvertedNote, Skipped, SourceFile, SourceTree } from "./importer.js";
import { formatOfFile, treeImporters } from "./importers.js";
import { findSource, type Source, unreadable } from "./source-files.js";

type Result = ConvertedNote | Skipped;

export interface Conversion {
  format: string;
  /** The folder's name, the archive's without its extension, or "" for a single file. */
  name: string;
  /** The number of files, which is only near the number of notes. */
  total: number;
  files: SourceFile[];
  notes: AsyncIterable<Result>;
}

async function importerFor(tree: SourceTree) {
  for (const importer of treeImporters) {
    // A file that cannot be read tells nothing of the format, and is reported when converted.
    const detected = await (async () => importer.detect(tree))().catch(() => false);
    if (detected) return importer;
  }
  throw new Error("The table of tree importers must end with one that takes any tree.");
}

/** Moves what came out of an archive to the archive's own place in the tree. */
function within(archive: SourceFile, result: Result): Result {
  const path = `${archive.path}/${result.path}`;
  if ("reason" in result) return { ...result, path };
  const isOneNote = archive.extension === ".textpack";
  const above = isOneNote ? archive.place.slice(0, -1) : archive.place;
  const attachments = (result.attachments ?? []).map((attachment) =>
    attachment.place ? { ...attachment, place: [...above, ...attachment.place] } : attachment,
  );
  return { ...result, path, place: [...above, ...result.place], attachments };
}

async function* convertArchive(
  file: SourceFile,
  { timeZone, encoding, progress, signal }: SourceTree,
  allowance: Allowance,
): AsyncGenerator<Result> {
  try {
    const tree = await openArchive(file, allowance);
    const { notes } = await convertTree(
      { ...tree, timeZone, encoding, progress, signal },
      { ...allowance, depth: allowance.depth + 1 },
    );
    for await (const result of notes) yield within(file, result);
  } catch (error) {
    yield { path: file.path, reason: unreadable(error) };
  }
}

/** `allowance` is that of the archive that the tree is in, if it is in one. */
async function convertTree(source: Source, allowance?: Allowance): Promise<Conversion> {
  // An archive that an importer reads is an attachment. Any other is a tree of its own.
  const unopened = new Set(source.files.filter(isArchive));
  const files = source.files.map((file) => {
    const read = () => {
      unopened.delete(file);
      return file.read();
    };
    return {
      ...file,
      read,
      encoding: source.encoding,
      progress: source.progress,
      signal: source.signal,
    };
  });
  const tree = { ...source, files };
  const importer = await importerFor(tree);
  async function* notes(): AsyncGenerator<Result> {
    yield* source.skipped;
    try {
      yield* importer.convert(tree);
    } catch (error) {
      yield { path: source.name || (files[0]?.path ?? "."), reason: unreadable(error) };
    }
    for (const file of unopened) yield* convertArchive(file, source, allowance ?? freshAllowance());
  }
  const single = source.name === "" && importer === treeImporters.at(-1) ? files[0] : undefined;
  const format = (single && formatOfFile(single)) ?? importer.format;
  return { format, name: lastingName(source.name), total: files.length, files, notes: notes() };
}

async function convertSource(source: Source): Promise<Conversion> {
  const [file] = source.files;
  if (source.name !== "" || !file || !isArchive(file)) return convertTree(source);
  const allowance = freshAllowance();
  const tree = await openArchive(file, allowance).catch((error: unknown): Source => {
    const skipped = [{ path: file.path, reason: unreadable(error) }];
    return { name: parse(file.path).name, files: [], skipped };
  });
  const { timeZone, encoding, progress, signal } = source;
  return convertTree({ ...tree, timeZone, encoding, progress, signal }, { ...allowance, depth: 1 });
}

async function* knownAs(origin: string, root: string, notes: AsyncIterable<Result>) {
  for await (const note of notes) {
    const isOnDisk = "from" in note && note.from.startsWith(root);
    yield isOnDisk ? { ...note, from: origin + note.from.slice(root.length) } : note;
  }
}

/**
 * Detects what is at a path and converts it, lazily. The workspace is left out of a folder, and
 * `origin` stands for the path where a note records its source.
 */
export async function convertPath(
  { workspace, timeZone }: Session,
  path: string,
  {
    origin,
    encoding: name,
    signal,
  }: Pick<ImportOptions, "origin" | "encoding"> & { signal: AbortSignal },
): Promise<Conversion> {
  const source = findSource(path, workspace.dir);
  const unlessUnicode = source.name !== "" || source.files.some(isArchive);
  const encoding = name === undefined ? undefined : { name, unlessUnicode };
  const conversion = await convertSource({
    ...source,
    timeZone,
    encoding,
    progress: workspace.progress,
    signal,
  });
  if (origin === undefined) return conversion;
  return { ...conversion, notes: knownAs(origin, realpathSync(path), conversion.notes) };
}
