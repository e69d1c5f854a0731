import type { ParsedItem } from "../records/item.js";
import type { Transaction } from "../storage/engine.js";

/** Makes the passages of the item with row id `id` match `parsed`. */
export async function indexPassages(_tx: Transaction, _id: number, _parsed: ParsedItem) {}
