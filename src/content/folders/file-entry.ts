import type { FileEntry } from "../../core/indexing/file-rows.js";
import type { OnProgress } from "../../progress.js";
import type { Chunking } from "../../text/chunks/chunking.js";
import { digest } from "../../text/digest.js";
import { READERS_VERSION } from "../../text/documents/readers-version.js";
import { filePassages } from "./file-passages.js";
import { kindOf, readFile } from "./read-file.js";
import type { FoundFile } from "./walk.js";

/** `digest` is of the content that the index holds, if it holds any. */
export type ChangedFile = FoundFile & { digest: string | undefined };

export interface Job {
  root: string;
  files: ChangedFile[];
  chunking: Chunking;
}

async function entryOf(
  file: ChangedFile,
  { root, chunking }: Job,
  progress: OnProgress,
): Promise<FileEntry> {
  const { name, stamp } = file;
  const read = readFile(root, file);
  if ("skipped" in read) return { name, stamp, digest: "", ...read };
  const entry = { name, stamp, digest: `${READERS_VERSION}:${digest(read.bytes)}` };
  if (entry.digest === file.digest) return entry;
  const passages = await filePassages(file, read, { chunking, progress });
  if ("skipped" in passages) return { ...entry, ...passages };
  return { ...entry, content: { kind: kindOf(name), at: file.modified, passages } };
}

/** Reads and cuts some files, and says what the index is to hold of each. */
export async function entriesOf(job: Job, progress: OnProgress): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];
  for (const file of job.files) entries.push(await entryOf(file, job, progress));
  return entries;
}
