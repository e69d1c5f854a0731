import { locateFile } from "../content/records/cited-file.js";
import type { Session } from "../core/access/session.js";
import { parseFileRef } from "../core/items/file-ref.js";
import { findItem, readItems } from "../core/items/lookup.js";
import { splitRef } from "../core/items/refs.js";
import { AcervoError } from "../errors.js";

async function indexedFile(session: Session, path: string) {
  const files = (await session.store.items()).where("type", "=", "file");
  const named = await readItems(files.where("title", "=", path));
  if (new Set(named.map(({ ref }) => ref)).size === 1) return named;
  const { file } = await locateFile(session, path);
  return readItems(files.where("ref", "=", `file:${file.replaceAll("\\", "/")}`));
}

/** The items that a ref or path names. There are several only if brains index the same file. */
export async function findSource(session: Session, source: string) {
  const { type, id } = splitRef(source);
  const whole = type === "msg" ? `conversation:${id.split("/", 1)[0]}` : source;
  const item = type === "file" ? undefined : await findItem(session, whole);
  if (item) return [item];
  const mayBeFile = type === "file" || (type === undefined && /[./\\]/.test(id));
  const files = mayBeFile ? await indexedFile(session, parseFileRef(id).path) : [];
  if (files.length > 0) return files;
  throw new AcervoError(
    "not_found",
    `There is no source "${source}" to search in.`,
    "Give the ref of a hit, such as a note, article, message or indexed file.",
  );
}
