import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Session } from "../../core/access/session.js";
import { indexedChunking } from "../../core/indexing/indexed-chunking.js";
import { type Lines, parseFileRef } from "../../core/items/file-ref.js";
import { splitRef } from "../../core/items/refs.js";
import { AcervoError } from "../../errors.js";
import type { Chunking } from "../../text/chunks/chunking.js";
import { placeIn } from "../../text/places.js";
import { locateFile } from "../records/cited-file.js";
import { filePassages } from "./file-passages.js";
import { readFile } from "./read-file.js";

interface FilePreview {
  ref: string;
  title: string;
  chunks: { text: string; lines?: Lines; page?: number }[];
}

/** How the file that a `file:` ref names is cut as it is now, whether or not it is indexed. */
export async function previewFile(
  session: Session,
  ref: string,
  chunking?: Chunking,
): Promise<FilePreview> {
  const { file, path } = await locateFile(session, parseFileRef(splitRef(ref).id).path);
  const [root, name] = [dirname(file), basename(file)];
  const { size, mtimeMs } = statSync(file);
  const found = { name, size, modified: mtimeMs, stamp: "" };
  const read = readFile(root, found);
  const settings = chunking ?? (await indexedChunking(session.workspace.db));
  const passages =
    "skipped" in read ? read : await filePassages(found, read, { chunking: settings });
  if ("skipped" in passages) {
    const hint = {
      step: "command",
      subject: "folders scan",
      advice: "Name a file that is indexed.",
    } as const;
    throw new AcervoError("invalid_input", `${path} has no chunks: ${passages.skipped}`, hint);
  }
  const chunks = passages.map(({ text, lines, lead }) => ({
    text,
    ...(lines && { lines }),
    ...placeIn(lead),
  }));
  return { ref: `file:${path}`, title: path, chunks };
}
