import { limits } from "../../limits.js";
import type { Documents, StoredDocument } from "../../storage/engine.js";
import { AGENTS_ROOT, HISTORY_ROOT, storeOf } from "../../storage/layout.js";
import { hasConflictMarkers } from "../../text/conflict-markers.js";
import { decodeText } from "../../text/decode.js";
import { partitionNamed } from "../access/history-scope.js";
import { type ItemFile, type ItemType, itemTypes, type ParsedItem } from "../items/item.js";
import { lifeCycles } from "../items/life-cycles.js";
import { ARTICLE_BYTES, asPublished, readArticle } from "./article-file.js";
import { readConversation } from "./conversation-file.js";
import { readWithFault } from "./faults.js";
import { readHistoryFile } from "./history-file.js";
import { readNote } from "./note-file.js";
import { readRecord } from "./record-file.js";
import { readStoreFile, type StoreType } from "./store-file.js";

interface Format {
  read(file: ItemFile): ParsedItem;
  /** The size of the file, which is more than that of the text in it. */
  maxBytes: number;
}

const recordFormat = (type: Parameters<typeof readRecord>[0]): Format => ({
  read: (file) => readRecord(type, file),
  maxBytes: 4 * limits.recordBytes,
});

const storeFormat = (type: StoreType): Format => ({
  read: (file) => readStoreFile(type, file),
  maxBytes: 4 * limits.recordBytes,
});

const storeFormats: Partial<Record<ItemType, Format>> = {
  memory: storeFormat("memory"),
  lesson: storeFormat("lesson"),
  run: storeFormat("run"),
};

const formats: Partial<Record<ItemType, Format>> = {
  memory: recordFormat("memory"),
  fact: recordFormat("fact"),
  action: recordFormat("action"),
  task: recordFormat("task"),
  proposal: recordFormat("proposal"),
  note: { read: readNote, maxBytes: 2 * limits.noteBytes },
  article: { read: readArticle, maxBytes: ARTICLE_BYTES },
  conversation: { read: readConversation, maxBytes: limits.conversationBytes },
};

const historyFormats: Partial<Record<ItemType, Format>> = {
  conversation: { read: readHistoryFile, maxBytes: limits.conversationBytes },
};

/** What a folder at the top holds, and the name under which each folder in it is indexed. */
function placeAt(root: string | undefined, name: string) {
  if (root === AGENTS_ROOT) return { brain: storeOf(name), held: storeFormats };
  if (root === HISTORY_ROOT) return { brain: partitionNamed(name), held: historyFormats };
  return { brain: name, held: formats };
}

/** How to read the file at a path, if it is in one of a brain's folders. */
export function formatAt(path: string) {
  const [root, name = "", folder, ...rest] = path.split("/");
  const { brain, held } = placeAt(root, name);
  const type = itemTypes.find((candidate) => lifeCycles[candidate].folder === folder);
  const format = type && held[type];
  if (!format) return undefined;
  const { read, maxBytes } = format;
  const parse = ({ bytes, modified }: StoredDocument) =>
    readWithFault(read, { path, brain, name: rest.join("/"), text: decodeText(bytes), modified });
  return { parse, maxBytes };
}

/** An article reads as it was published, unless one of its two files is at fault. */
export async function asReadersSee(documents: Documents, parsed: ParsedItem): Promise<ParsedItem> {
  if (parsed.item.type !== "article" || parsed.item.fault) return parsed;
  const published = await asPublished(documents, { ...parsed, item: parsed.item });
  if (!hasConflictMarkers(published.item.text)) return published;
  return { ...parsed, problem: "Its published copy holds git conflict markers. Publish it again." };
}
