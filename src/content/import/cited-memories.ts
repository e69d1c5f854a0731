import { existsSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { type Lines, writeFileRef } from "../../core/items/file-ref.js";
import { fingerprintOf } from "../../core/items/gist.js";
import type { Citation } from "../../core/items/item.js";
import { isProject } from "../../core/workspace/destination.js";
import { projectOf } from "../../core/workspace/project.js";
import { limits } from "../../limits.js";
import { type ParsedMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";
import { readCitedFile } from "../records/cited-file.js";
import { requireNoMarkers } from "../records/new-record.js";
import { textOfFile } from "./export-pages.js";
import type { SourceFile } from "./importer.js";
import type { ImportedMemory } from "./memory-saver.js";
import { unreadable } from "./source-files.js";
import type { StoreImport } from "./store-import.js";

/** A memory, and the lines of its file that say it. */
export type Passage = ImportedMemory & { lines: Lines };

/** A file in a project is cited from the project's root, and any other by its whole path. */
export async function citedPlace({ session }: StoreImport, from: string) {
  const project = await projectOf(session.with({ folder: dirname(from) }));
  const own = isProject(project) ? project : undefined;
  return {
    path: (own ? relative(own.checkout, from) : from).replaceAll(sep, "/"),
    root: own?.root,
  };
}

/** An upload, or a file in an archive, cannot be opened again, and so is not cited. */
async function citerOf(work: StoreImport, { from }: SourceFile) {
  const lasts = work.origin === undefined && existsSync(from);
  const all = (lasts ? await readCitedFile(from) : undefined)?.split("\n");
  const { path, root } = await citedPlace(work, from);
  return (lines: Lines): Citation[] => {
    if (!all) return [];
    const fingerprint = fingerprintOf(all.slice(lines[0] - 1, lines[1]).join("\n"));
    return [{ ref: writeFileRef({ path, lines }), fingerprint, root }];
  };
}

/** What `read` finds in these markdown files, with its evidence. One bad file never stops the rest. */
export async function memoriesOf(
  work: StoreImport,
  files: SourceFile[],
  read: (file: ParsedMarkdown) => Passage[],
): Promise<ImportedMemory[]> {
  const memories: ImportedMemory[] = [];
  for (const file of files) {
    let text: string;
    try {
      text = await textOfFile(file, limits.noteBytes);
      requireNoMarkers(text);
    } catch (error) {
      if (files.length === 1) throw error;
      work.tally.skipped.push({ path: file.path, reason: unreadable(error) });
      continue;
    }
    const cite = await citerOf(work, file);
    for (const { lines, ...memory } of read(parseMarkdown(text))) {
      memories.push({ ...memory, file, evidence: cite(lines) });
    }
  }
  return memories;
}
