import { limits } from "../../limits.js";
import type { Documents } from "../../storage/engine.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import type { ItemFile, ParsedItem, StoredItem } from "../items/item.js";
import { idOf } from "../items/refs.js";
import { type KnowledgeFields, readBrainFile } from "../workspace/brain-file.js";
import { readNote } from "./note-file.js";

// An article is two files: the one in articles/, which people edit, and a copy of it as it was
// last published. Where the first is says where the article is; the copy says what it reads,
// unless its knowledge base publishes on save.

export const ARTICLE_BYTES = 2 * limits.noteBytes;

export const publishedPath = ({ brain, ref }: Pick<StoredItem, "brain" | "ref">) =>
  `${brainFolder(brain)}/published/${idOf(ref)}.md`;

/** The ref of the article whose published copy is at this path, if it is such a path. */
export function publishedRef(path: string): string | undefined {
  const id = /^brains\/[^/]+\/published\/([\w-]+)\.md$/.exec(path)?.[1];
  return id && `article:${id}`;
}

/** The file in articles/, as it reads now. Nothing in that file can make it published. */
export function readArticle(file: ItemFile): ParsedItem<"article"> {
  const { item, ...rest } = readNote(file);
  const { supersedes: _, ...fields } = item;
  const ref = `article:${idOf(item.ref)}`;
  return { ...rest, item: { ...fields, ref, type: "article", status: "draft" } };
}

export async function knowledgeOf(documents: Documents, brain: string): Promise<KnowledgeFields> {
  const file = await documents.read(`${brainFolder(brain)}/${BRAIN_FILE}`, limits.settingsBytes);
  return file ? readBrainFile(decodeText(file.bytes)).knowledge : {};
}

const wording = ({ item, aliases, properties }: ParsedItem) =>
  JSON.stringify([item.title, item.text, item.tags, aliases, properties]);

/** The article as search and readers have it: as last published, if it ever was. */
export async function asPublished(
  documents: Documents,
  draft: ParsedItem<"article">,
): Promise<ParsedItem> {
  const { path, brain, ref } = draft.item;
  if ((await knowledgeOf(documents, brain)).publish === "on-save") {
    return { ...draft, item: { ...draft.item, status: "published" } };
  }
  const copyPath = publishedPath(draft.item);
  const copy = await documents.read(copyPath, ARTICLE_BYTES);
  if (!copy) return draft;
  const name = path.split("/").slice(3).join("/");
  const text = decodeText(copy.bytes);
  const published = readArticle({ path, brain, name, text, modified: copy.modified });
  const hasDraft = wording(published) !== wording(draft);
  const shown = hasDraft ? published : draft;
  return {
    ...shown,
    item: { ...shown.item, ref, status: "published", ...(hasDraft && { hasDraft }) },
    origin: draft.origin,
    problem: draft.problem,
  };
}
