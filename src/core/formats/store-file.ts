import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { origins } from "../items/captured.js";
import type { ItemFile, ParsedItem, Step, StoredItem } from "../items/item.js";
import { Fields } from "./front-matter-fields.js";
import { readRecord } from "./record-file.js";

export type StoreType = "memory" | "lesson" | "run";

function readStep(fields: Fields, index: number, fallback: string): Step {
  return {
    number: fields.number("number") ?? index + 1,
    at: fields.date("at") ?? fallback,
    tool: fields.text("tool"),
    summary: fields.text("summary") ?? "",
    failed: fields.flag("failed"),
    error: fields.text("error"),
    saved: fields.list("saved"),
  };
}

const ownFields: Record<StoreType, (fields: Fields, item: StoredItem) => Partial<StoredItem>> = {
  memory: () => ({}),
  lesson: (fields, item) => ({
    strength: Math.max(1, Math.floor(fields.number("strength") ?? 1)),
    at: fields.date("repeated") ?? item.created,
  }),
  run: (fields, item) => ({
    title: item.title || "A chat with no prompt",
    chat: fields.text("chat"),
    nudged: fields.flag("nudged") || undefined,
    steps: fields.maps("steps", "summary").map((step, at) => readStep(step, at, item.created)),
  }),
};

/** Reads a file of an agent's store: a record, with the fields that only such a store has. */
export function readStoreFile(type: StoreType, file: ItemFile): ParsedItem {
  const parsed = readRecord(type, file);
  const fields = new Fields(parseMarkdown(file.text).data);
  const captured = type === "memory" ? fields.choice("captured", origins) : undefined;
  const item = {
    ...parsed.item,
    project: fields.text("project"),
    forBrain: fields.text("forBrain"),
    run: fields.text("run"),
    outside: fields.flag("outside") || undefined,
    ...(captured && { captured }),
    ...ownFields[type](fields, parsed.item),
  };
  // What an agent keeps for itself waits for no review. What was captured from its chats does.
  if (item.status === "proposed" && !captured) item.status = "confirmed";
  const problem = [parsed.problem ?? [], fields.problems].flat().join(" ");
  return { ...parsed, item, problem: problem || undefined };
}
