import * as z from "zod";
import { searchFilters } from "../core/items/filters.js";
import { inputsOf } from "../core/items/own-fields.js";
import { brainsField, dateField, lineField, refField } from "../core/workspace/input.js";
import { limits } from "../limits.js";

export const searchModes = [
  "hybrid",
  "keyword",
  "semantic",
  "recall",
  "local",
  "cascade",
  "global",
  "document",
] as const;

export type SearchMode = (typeof searchModes)[number];

export const searchInput = z.strictObject({
  /** Without one, the search is a recall: filters only, newest first. */
  query: z.string().max(limits.queryLength).optional(),
  mode: z.enum(searchModes).default("hybrid"),
  limit: z.int().min(1).max(limits.hits).default(6),
  /** The time that "last week" and `7d` count from. */
  now: dateField.optional(),
  brains: brainsField.optional(),
  /** Leaves out the `always` brains that would join the named ones. */
  only: z.boolean().optional(),
  /** Also searches the chat history, which holds claims that were later dropped. */
  history: z.boolean().optional(),
  /** The ref of the one source to search in. Mode `document` without it takes the best hit's. */
  source: refField.optional(),
  since: dateField.optional(),
  before: dateField.optional(),
  /** Searches what was in force then. A day means the end of that day. */
  asOf: dateField.optional(),
  /** A glob, such as `work/acme/**`. */
  category: lineField(400).optional(),
  entity: lineField().optional(),
  ...inputsOf(searchFilters),
});

export type SearchInput = z.input<typeof searchInput>;
export type SearchRequest = z.output<typeof searchInput>;
