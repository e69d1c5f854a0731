import { MANIFEST } from "../../../../src/content/export/archive-layout.js";

export interface Chosen {
  file: File;
  /** Its path, from the folder that was chosen down. */
  path: string;
}

export const pickedFiles = (files: Iterable<File>): Chosen[] =>
  [...files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));

async function filesIn(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[][] = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(filesIn))));
  }
}

/** Must be called during the drop event: the browser empties `transfer` after it. */
export async function droppedFiles(transfer: DataTransfer): Promise<Chosen[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return pickedFiles(transfer.files);
  return (await Promise.all(entries.map(filesIn))).flat();
}

/** An export's zip starts with its manifest. */
export async function isExport(files: Chosen[]): Promise<boolean> {
  const [first] = files;
  if (files.some(({ path }) => path.split("/").length <= 2 && path.endsWith(MANIFEST))) return true;
  if (!first || files.length > 1 || !/\.zip$/i.test(first.path)) return false;
  return (await first.file.slice(0, 100).text()).includes(MANIFEST);
}
