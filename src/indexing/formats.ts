import { limits } from "../limits.js";
import { type ItemFile, type ItemType, itemTypes, type ParsedItem } from "../records/item.js";
import { lifeCycles } from "../records/life-cycles.js";
import { readRecord } from "../records/record-file.js";
import { ARTICLE_BYTES, readArticle } from "../sources/article-file.js";
import { readConversation } from "../sources/conversation-file.js";
import { readNote } from "../sources/note-file.js";
import type { StoredDocument } from "../storage/engine.js";
import { decodeText } from "../text/decode.js";

interface Format {
  read(file: ItemFile): ParsedItem;
  /** The size of the file, which is more than that of the text in it. */
  maxBytes: number;
}

const recordFormat = (type: Parameters<typeof readRecord>[0]): Format => ({
  read: (file) => readRecord(type, file),
  maxBytes: 4 * limits.recordBytes,
});

const formats: Record<Exclude<ItemType, "file">, Format> = {
  memory: recordFormat("memory"),
  fact: recordFormat("fact"),
  action: recordFormat("action"),
  task: recordFormat("task"),
  proposal: recordFormat("proposal"),
  note: { read: readNote, maxBytes: 2 * limits.noteBytes },
  article: { read: readArticle, maxBytes: ARTICLE_BYTES },
  conversation: { read: readConversation, maxBytes: limits.conversationBytes },
};

/** How to read the file at a path, if it is in one of a brain's folders. */
export function formatAt(path: string) {
  const [, brain = "", folder, ...rest] = path.split("/");
  const type = itemTypes.find((candidate) => lifeCycles[candidate].folder === folder);
  if (!type || type === "file") return undefined;
  const { read, maxBytes } = formats[type];
  const parse = ({ bytes, modified }: StoredDocument) =>
    read({ path, brain, name: rest.join("/"), text: decodeText(bytes), modified });
  return { parse, maxBytes };
}
