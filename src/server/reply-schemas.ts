import * as z from "zod";
import type { CallName } from "../api/calls.js";
import type { ErrorCode, Evidence, Hit, Item, SearchResult } from "../index.js";
import { itemTypes, scopes, statuses } from "../sdk/schemas.js";
import { statusOf } from "./failure.js";

// `satisfies` ties each schema to the SDK's own type. Replies may hold further fields.

const text = z.string();
const time = text.meta({ format: "date-time" });
const flag = z.literal(true).optional();

const evidence = z.object({
  ref: text,
  state: z.enum(["verified", "changed", "missing", "external"]),
  quote: text.optional(),
}) satisfies z.ZodType<Evidence>;

const shared = { ref: text, brain: text, title: text, text, status: z.enum(statuses), at: time };

const item = z.object({
  ...shared,
  type: z.enum(itemTypes),
  author: text.describe("`person:NAME`, `agent:NAME`, or `agent:NAME@MEMBER` for a member's agent"),
  evidence: z.array(evidence),
  noEvidence: flag,
  path: text.describe("Its file, relative to the workspace"),
  category: text,
  tags: z.array(text),
  links: z.array(text),
  created: time,
  updated: time,
  decisions: z.array(
    z.object({ status: z.enum(statuses), by: text, at: time, reason: text.optional() }),
  ),
  kind: text.optional(),
  scope: z.enum(scopes).optional(),
  subject: text.optional(),
  confidence: z.number().optional(),
  pinned: z.boolean().optional(),
  supersedes: text.optional(),
  supersededBy: text.optional(),
  target: text.optional(),
  hasDraft: flag,
}) satisfies z.ZodType<Item>;

const hit = z.object({
  ...shared,
  type: z.enum([...itemTypes, "message"]),
  snippet: text,
  score: z.number(),
  similarity: z.number().optional().describe("From 0 to 1, if it was found by meaning"),
  path: text,
  folder: text.optional(),
  lines: z.tuple([z.int(), z.int()]).optional(),
  speaker: text.optional(),
  unreviewed: flag,
  pinned: flag,
  evidence: z.array(evidence).optional(),
  evidenceChanged: flag,
}) satisfies z.ZodType<Hit>;

const searchResult = z.object({
  hits: z.array(hit),
  mode: text,
  warnings: z.array(text),
}) satisfies z.ZodType<Pick<SearchResult, "hits" | "warnings">>;

const pageOf = (entry: z.ZodType) =>
  z.object({ items: z.array(entry), total: z.int(), cursor: text.optional() });

const code = z.enum(Object.keys(statusOf) as ErrorCode[]);
const error = z.object({ code, message: text, hint: text });

const replies = {
  Evidence: evidence,
  Item: item,
  Hit: hit,
  SearchResult: searchResult,
  ItemPage: pageOf(item),
  Page: pageOf(z.looseObject({})),
  Decided: z.object({ items: z.array(item), failed: z.array(z.object({ ref: text, error })) }),
  Text: text,
  Result: z.looseObject({}).describe("What the SDK call of the same name returns"),
  Error: z.object({ error }),
};

export type ReplyName = keyof typeof replies;

const ITEMS = "(memories|facts|actions|tasks|proposals|notes|conversations|articles)";

/** The first pattern that a call's name fits gives its reply. */
const repliesByCall: [RegExp, ReplyName][] = [
  [/^(memories\.|history\.)?search$/, "SearchResult"],
  [/^(review\.decide|proposals\.apply)$/, "Decided"],
  [/^graph\.graphml$/, "Text"],
  [/^notes\.tree$/, "Result"],
  [/^(notes|articles)\.versions$/, "Page"],
  [/^(notes|articles)\.removeVersion$/, "Result"],
  [new RegExp(`^(${ITEMS}|review)\\.(list|publishAll)$`), "ItemPage"],
  [/\.(list|log)$/, "Page"],
  [new RegExp(`^(${ITEMS}\\.\\w+|move|forget)$`), "Item"],
];

export const replyOf = (call: CallName): ReplyName =>
  repliesByCall.find(([pattern]) => pattern.test(call))?.[1] ?? "Result";

export const schemaAddress = (name: string) => `#/components/schemas/${name}`;

export function replySchemas() {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(replies)) registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, { io: "input", uri: schemaAddress });
  const entries = Object.entries(schemas).map(([name, { $id, $schema, ...rest }]) => [name, rest]);
  return Object.fromEntries(entries);
}
