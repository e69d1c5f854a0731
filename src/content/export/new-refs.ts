import { hiddenBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { publishedRef } from "../../core/formats/article-file.js";
import { idForPath, idOf, splitRef } from "../../core/items/refs.js";
import { isExtraction, isMarkdown } from "../../storage/layout.js";
import { type BrainFile, parseFile, rewriteText, withId } from "./file-fields.js";

// Two items cannot share a ref, and a refusal would tell of what the caller may not see. So an item
// whose ref is in use out of sight arrives under another, and is reported as any new item is.

const REF = /\b(?:memory|fact|action|task|proposal|note|article):[\w-]+/g;

/** A file with the path that it had, and the brain that it goes into. */
export interface Arriving extends BrainFile {
  brain: string;
}

/** Brains may each have a conversation of one id, so those have none. */
export function uniqueRefOf(file: BrainFile): string | undefined {
  const item = parseFile(file)?.item;
  return item?.type === "conversation" ? undefined : (item?.ref ?? publishedRef(file.path));
}

/** Each such ref with its replacement, which is the same when the same files arrive again. */
export async function refsToReplace(
  session: Session,
  files: Iterable<Arriving> | AsyncIterable<Arriving>,
  store = session.store,
): Promise<Map<string, string>> {
  const replaced = new Map<string, string>();
  const hidden = await hiddenBrains(session);
  if (hidden.length === 0) return replaced;
  const rows = await store.unscopedItems().select("ref").where("brain", "in", hidden).execute();
  const taken = new Set(rows.map(({ ref }) => ref));
  for await (const file of files) {
    const ref = uniqueRefOf(file);
    if (ref === undefined || !taken.has(ref)) continue;
    let free = ref;
    while (taken.has(free)) free = `${splitRef(ref).type}:${idForPath(`${file.brain}\n${free}`)}`;
    replaced.set(ref, free);
  }
  return replaced;
}

/** Earlier versions are kept in a folder that has their note's id. */
const versionPath = (refs: Map<string, string>, path: string) =>
  path.replace(/(?<=^brains\/[^/]+\/versions\/)[^/]+/, (id) =>
    idOf(refs.get(`note:${id}`) ?? refs.get(`article:${id}`) ?? id),
  );

/** The file under its new ref, and naming others by theirs. `source` is the path that it had. */
export function withNewRefs(refs: Map<string, string>, file: BrainFile, source = file.path) {
  const { path } = file;
  if (refs.size === 0 || !(isMarkdown(path) || isExtraction(path))) return file;
  const bytes = rewriteText(file.bytes, (text) => text.replace(REF, (ref) => refs.get(ref) ?? ref));
  const own = refs.get(uniqueRefOf({ ...file, path: source }) ?? "");
  if (own === undefined) return { path: versionPath(refs, path), bytes };
  return {
    path: publishedRef(path) ? path.replace(/[^/]+$/, `${idOf(own)}.md`) : path,
    bytes: withId({ path, bytes }, idOf(own)),
  };
}
