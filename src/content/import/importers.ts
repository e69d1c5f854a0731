import { limits } from "../../limits.js";
import { isPicture, readText } from "../../text/documents/documents.js";
import { refuseOver } from "../../text/documents/refusal.js";
import { appImporters } from "./app-exports.js";
import { documentImporters } from "./document-importers.js";
import type { ConvertedNote, Importer, Skipped, SourceFile, TreeImporter } from "./importer.js";
import { convertPlainTree } from "./plain-tree.js";
import { unreadable } from "./source-files.js";

const markdownImporter: Importer = {
  format: "text",
  extensions: [".md", ".markdown", ".txt", ".text"],
  maxBytes: limits.noteBytes,
  *convert({ path, from, place, created, encoding }, bytes) {
    const { text, warnings } = readText(bytes, encoding);
    yield { path, from, place, created, markdown: text, warnings };
  },
};

const importers: Importer[] = [markdownImporter, ...documentImporters];

export const importedExtensions = importers.flatMap((importer) => importer.extensions);

/** A picture is read only if no note shows it. */
const noteExtensions = importedExtensions.filter((extension) => !isPicture(`a${extension}`));

const plainly: TreeImporter["convert"] = (tree) =>
  convertPlainTree(tree, { extensions: noteExtensions, convert: convertFile });

/** The first that detects a tree converts it. */
export const treeImporters: TreeImporter[] = [
  {
    format: "Obsidian vault",
    detect: ({ hidden }) => hidden?.has(".obsidian") ?? false,
    convert: plainly,
  },
  ...appImporters(plainly),
  { format: "files", detect: () => true, convert: plainly },
];

const importerOf = ({ extension }: SourceFile) =>
  importers.find(({ extensions }) => extensions.includes(extension));

export const formatOfFile = (file: SourceFile) => importerOf(file)?.format;

/** What files that are not read can be saved as. */
const SAVE_AS: [RegExp, string][] = [
  [/^\.(pages|wpd)$/, ".docx"],
  [/^\.(xlsb|numbers)$/, ".xlsx"],
  [/^\.(ppt|pptm|ppsx?|key)$/, ".pptx"],
  [/^\.(heic|heif|avif|bmp)$/, ".jpg"],
];

function whyNotImported(extension: string): string {
  const kind = extension ? `${extension} files` : "files with no extension";
  const format = SAVE_AS.find(([extensions]) => extensions.test(extension))?.[1];
  return `Acervo does not import ${kind}.${format ? ` Save it as ${format} first.` : ""}`;
}

/** The notes in a file. Whatever goes wrong with it becomes the reason for skipping it. */
async function* convertFile(file: SourceFile): AsyncGenerator<ConvertedNote | Skipped> {
  const { path, extension, size } = file;
  const importer = importerOf(file);
  if (!importer) {
    yield { path, reason: whyNotImported(extension) };
  } else {
    try {
      refuseOver(importer.maxBytes, size);
      yield* importer.convert(file, await file.read());
    } catch (error) {
      yield { path, reason: unreadable(error) };
    }
  }
}
