import * as z from "zod";
import { itemTypes, scopes, statuses } from "../core/items/item.js";
import {
  brainsField,
  dateField,
  lineField,
  listField,
  refField,
  tagsField,
} from "../core/workspace/input.js";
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
  /** A hit must have them all. */
  tags: tagsField.optional(),
  types: listField(z.enum([...itemTypes, "message"])).optional(),
  kind: lineField().optional(),
  scope: z.enum(scopes).optional(),
  status: z.enum(statuses).optional(),
  subject: refField.optional(),
  entity: lineField().optional(),
  /** `agent:NAME`, `person:NAME`, a bare name, `agent` or `person`. */
  author: lineField(400).optional(),
  minConfidence: z.number().min(0).max(1).optional(),
});

export type SearchInput = z.input<typeof searchInput>;
export type SearchRequest = z.output<typeof searchInput>;
