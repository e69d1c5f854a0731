/** The folders whose documents are indexed. */
export const INDEXED_ROOTS = ["brains"];
export const BRAIN_FILE = "brain.yaml";
export const FOLDERS_FILE = "folders.yaml";

export const brainFolder = (brain: string) => `brains/${brain}`;

export const isMarkdown = (path: string) => /\.(md|markdown)$/i.test(path);

/** Whether the index keeps track of the file at this path. */
export function isIndexed(path: string): boolean {
  const [root = "", , ...rest] = path.split("/");
  if (!INDEXED_ROOTS.includes(root)) return false;
  return rest.length === 1 ? rest[0] === BRAIN_FILE || rest[0] === FOLDERS_FILE : isMarkdown(path);
}

export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Bounds that hold, in byte order, exactly the paths below a folder. */
export const pathsBelow = (folder: string) => ({ from: `${folder}/`, before: `${folder}0` });
