import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { origins } from "../items/captured.js";
import type { ItemFile, ParsedItem } from "../items/item.js";
import { readFields, storeFields } from "../items/own-fields.js";
import { Fields } from "./front-matter-fields.js";
import { readRecord } from "./record-file.js";

export type StoreType = "memory" | "lesson" | "run";

/** Reads a file of an agent's store: a record, with the fields that only such a store has. */
export function readStoreFile(type: StoreType, file: ItemFile): ParsedItem {
  const parsed = readRecord(type, file);
  const fields = new Fields(parseMarkdown(file.text).data);
  const item = Object.assign(parsed.item, readFields(storeFields, fields, parsed.item.created));
  if (type === "lesson") item.at = fields.date("repeated") ?? item.created;
  if (type === "run") item.title ||= "A chat with no prompt";
  const captured = type === "memory" ? fields.choice("captured", origins) : undefined;
  // What an agent keeps for itself waits for no review. What was captured from its chats does.
  if (captured) Object.assign(item, { captured });
  else if (item.status === "proposed") item.status = "confirmed";
  const problem = [parsed.problem ?? [], fields.problems].flat().join(" ");
  return { ...parsed, problem: problem || undefined };
}
