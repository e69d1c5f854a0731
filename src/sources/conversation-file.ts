import type { ItemFile, ParsedItem } from "../records/item.js";
import { readRecord } from "../records/record-file.js";

export const readConversation = (file: ItemFile): ParsedItem => readRecord("memory", file);
