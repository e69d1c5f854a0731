import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { prompters } from "../items/captured.js";
import type { ItemFile, ParsedItem } from "../items/item.js";
import { idOf } from "../items/refs.js";
import { readConversation } from "./conversation-file.js";
import { Fields } from "./front-matter-fields.js";

/** The speaker of a compaction summary. */
export const SUMMARY = "summary";

/** A summary stands for all since the summary before it, and for that one. */
function linkSummaries({ item, messages = [] }: ParsedItem): void {
  let behind: string[] = [];
  for (const message of messages) {
    if (message.speaker === SUMMARY) [message.summarizes, behind] = [behind, []];
    behind.push(`msg:${idOf(item.ref)}/${message.id}`);
  }
}

/** A conversation below history/, where its folder names its application. */
export function readHistoryFile(file: ItemFile): ParsedItem {
  const parsed = readConversation(file);
  const fields = new Fields(parseMarkdown(file.text).data, []);
  const own = {
    app: parsed.item.category,
    project: fields.text("project"),
    promptedBy: fields.choice("promptedBy", prompters),
    outside: fields.flag("outside") || undefined,
  };
  linkSummaries(parsed);
  return { ...parsed, item: { ...parsed.item, ...own } };
}
