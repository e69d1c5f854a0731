import { isMarkdown } from "../../storage/layout.js";
import { isDocument, isPicture } from "../../text/documents/documents.js";
import { pathKey } from "../notes/attachment-links.js";
import { isArchive } from "./archive-tree.js";
import type { ConvertedNote, Skipped, SourceFile, SourceTree } from "./importer.js";
import { TreeLinks } from "./tree-links.js";

/** It may have no text, and is then worth keeping as an attachment. */
const mayBeRefused = ({ path }: SourceFile) => isDocument(path) && !isPicture(path);

interface FileConverter {
  extensions: string[];
  convert(file: SourceFile): AsyncIterable<ConvertedNote | Skipped>;
}

/** Of report.md, report.pdf and report.docx, the last two keep their extensions in their names. */
function withDistinctPlaces(files: SourceFile[], extensions: string[]): SourceFile[] {
  const keyOf = (file: SourceFile) => pathKey(file.place.join("/"));
  const counts = new Map<string, number>();
  for (const file of files.filter(({ extension }) => extensions.includes(extension))) {
    counts.set(keyOf(file), (counts.get(keyOf(file)) ?? 0) + 1);
  }
  return files.map((file) => {
    const isShared = (counts.get(keyOf(file)) ?? 0) > 1 && !isMarkdown(file.path);
    return isShared ? { ...file, place: file.path.split("/") } : file;
  });
}

/** Each file becomes a note, or an attachment of the notes that link to it. */
export async function* convertPlainTree(
  tree: SourceTree,
  { extensions, convert }: FileConverter,
): AsyncGenerator<ConvertedNote | Skipped> {
  const files = withDistinctPlaces(tree.files, extensions);
  const links = new TreeLinks(files);
  const outcomes = new Map<SourceFile, boolean>();
  const kept = new Set<SourceFile>();

  async function becomesNote(file: SourceFile): Promise<boolean> {
    if (!mayBeRefused(file)) return extensions.includes(file.extension);
    if (!outcomes.has(file)) {
      for await (const result of convert(file)) outcomes.set(file, !("reason" in result));
    }
    return outcomes.get(file) ?? false;
  }

  async function linked(note: ConvertedNote): Promise<ConvertedNote> {
    const notes = new Set<SourceFile>();
    const attached: SourceFile[] = [];
    for (const target of links.targetsOf(note)) {
      if (await becomesNote(target)) notes.add(target);
      else attached.push(target);
    }
    for (const file of attached) kept.add(file);
    return notes.size + attached.length > 0 ? links.relink(note, notes, attached) : note;
  }

  for (const file of files.filter(({ extension }) => extensions.includes(extension))) {
    for await (const result of convert(file)) {
      outcomes.set(file, !("reason" in result));
      yield "reason" in result ? result : await linked(result);
    }
  }
  for (const file of files.filter(({ extension }) => !extensions.includes(extension))) {
    if (!kept.has(file) && !isArchive(file)) yield* convert(file);
  }
}
