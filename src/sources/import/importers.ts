import { readFile } from "node:fs/promises";
import type { ConvertedNote, Importer, Skipped, SourceFile } from "./importer.js";
import { markdownImporter } from "./markdown-importer.js";
import { unreadable } from "./source-files.js";

const importers: Importer[] = [markdownImporter];

export const importedExtensions = importers.flatMap((importer) => importer.extensions);

/** The notes in a file. Whatever goes wrong with it becomes the reason for skipping it. */
export async function* convertFile(file: SourceFile): AsyncGenerator<ConvertedNote | Skipped> {
  const { path, extension, size } = file;
  const importer = importers.find(({ extensions }) => extensions.includes(extension));
  if (!importer) {
    const kind = extension ? `${extension} files` : "files with no extension";
    yield { path, reason: `Acervo does not import ${kind}.` };
  } else if (size > importer.maxBytes) {
    const limit = importer.maxBytes / 1e6;
    yield { path, reason: `It is ${Math.ceil(size / 1e6)} MB, over the limit of ${limit} MB.` };
  } else {
    try {
      yield* importer.convert(file, await readFile(file.from));
    } catch (error) {
      yield { path, reason: unreadable(error) };
    }
  }
}
