import { readZip, type ZipEntry } from "../../text/documents/zip.js";

/** The file of a ChatGPT or Claude.ai export that holds its chats, or one of several. */
export const CONVERSATIONS = /(^|\/)conversations(-\w+)?\.json$/i;
/** OpenAI's privacy portal puts the export in another zip, beside zips of other data. */
export const PORTAL_PART = /(^|\/)conversations_[^/]*\.zip$/i;
const ZIP = /(^|\/)[^./][^/]*\.zip$/i;

const named = (entries: ZipEntry[], pattern: RegExp) =>
  entries.filter(({ name }) => pattern.test(name));

/** The files of chats in an export's zip or, if it has none, in the zips inside it. */
export async function* conversationFiles(path: string): AsyncGenerator<ZipEntry> {
  const entries = await readZip(path);
  const own = named(entries, CONVERSATIONS);
  if (own.length > 0) return yield* own;
  const parts = named(entries, PORTAL_PART);
  for (const inner of parts.length > 0 ? parts : named(entries, ZIP)) {
    yield* named(await readZip(await inner.read(), entries.length), CONVERSATIONS);
  }
}
