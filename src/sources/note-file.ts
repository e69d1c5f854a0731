import type { ItemFile, ParsedItem } from "../records/item.js";
import { readRecord } from "../records/record-file.js";

export const readNote = (file: ItemFile): ParsedItem => readRecord("memory", file);
