import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import * as z from "zod";
import type { Tables } from "../../storage/tables.js";
import { fold } from "../../text/fold.js";
import { type Actor, agentAuthor } from "../access/actor.js";
import { lineField, listField, refField, tagsField } from "../workspace/input.js";
import { itemTypes, scopes, statuses } from "./item.js";
import { metadataField, metadataLabels } from "./metadata.js";
import { labelName } from "./refs.js";

// Each filter's input and its condition on the index. The doors offer every row.

export type Items = ExpressionBuilder<Tables, "items">;
type Condition = Expression<SqlBool>;

interface Filter<Input extends z.ZodType = z.ZodType> {
  input: Input;
  where(eb: Items, value: z.output<Input>, isNarrow: boolean): Condition | Condition[];
}

const filter = <Input extends z.ZodType>(input: Input, where: Filter<Input>["where"]) => ({
  input,
  where,
});

/** Matches a `prefix:name` column in any case, with or without its prefix. */
function namedAs(eb: Items, column: "author" | "subject", name: string, prefixes: string[]) {
  const spellings = [name, labelName(name), ...prefixes.map((prefix) => `${prefix}:${name}`)];
  const lower = spellings.map((spelling) => eb.fn<string>("lower", [eb.val(spelling)]));
  return eb(eb.fn<string>("lower", [column]), "in", lower);
}

/** `claude` also means `agent:claude@ana`. "A" is the byte after "@". */
function anyMembersAgent(eb: Items, name: string) {
  const author = agentAuthor(name.toLowerCase().replace(/^agent:/, ""));
  return eb("author", ">", `${author}@`).and("author", "<", `${author}A`);
}

/** Where the items in reach are few among many, each is asked for its label, and not the label for its items. */
function labelled(eb: Items, kind: "tag" | "metadata", value: string, isNarrow: boolean) {
  const labels = eb
    .selectFrom("labels")
    .select("item")
    .where("labels.kind", "=", kind)
    .where("value", "=", value);
  return isNarrow ? eb.exists(labels.whereRef("item", "=", "items.id")) : eb("id", "in", labels);
}

export const unexpired = (eb: Items, now = Date.now()) =>
  eb("expires", "is", null).or("expires", ">", now);

const authorKinds = ["agent", "person"];

const shared = {
  status: filter(z.enum(statuses), (eb, status) => eb("status", "=", status)),
  /** An item must have them all. */
  tags: filter(tagsField, (eb, tags, isNarrow) =>
    tags.map((tag) => labelled(eb, "tag", fold(tag), isNarrow)),
  ),
  /** An item must have all of these values, exactly. */
  metadata: filter(metadataField, (eb, metadata, isNarrow) =>
    metadataLabels(metadata).map((label) => labelled(eb, "metadata", label, isNarrow)),
  ),
};

export const listFilters = {
  ...shared,
  kind: filter(lineField(), (eb, kind) => eb("kind", "=", kind)),
  /** A folder, with those below it. */
  category: filter(lineField(400), (eb, category) => {
    const folder = category.replace(/\/?\**$/, "");
    const below = eb("category", ">", `${folder}/`).and("category", "<", `${folder}0`);
    return folder ? eb("category", "=", folder).or(below) : [];
  }),
  pinned: filter(z.boolean(), (eb, pinned) => eb("pinned", "=", Number(pinned))),
};

export const searchFilters = {
  ...shared,
  types: filter(listField(z.enum([...itemTypes, "message"])), (eb, types) => {
    const wanted = types.map((type) => (type === "message" ? "conversation" : type));
    return wanted.length > 0 ? eb("type", "in", wanted) : [];
  }),
  kind: filter(lineField(), (eb, kind) =>
    eb(eb.fn<string>("lower", ["kind"]), "=", eb.fn<string>("lower", [eb.val(kind)])),
  ),
  scope: filter(z.enum(scopes), (eb, scope) => eb("scope", "=", scope)),
  subject: filter(refField, (eb, name) => namedAs(eb, "subject", name, ["person", "project"])),
  /** `agent:NAME`, `person:NAME`, a bare name, `agent` or `person`. */
  author: filter(lineField(400), (eb, author) =>
    authorKinds.includes(author)
      ? eb("author", "like", `${author}:%`)
      : namedAs(eb, "author", author, authorKinds).or(anyMembersAgent(eb, author)),
  ),
  minConfidence: filter(z.number().min(0).max(1), (eb, least) =>
    least > 0 ? eb("confidence", ">=", least) : [],
  ),
};

export const conditionsOf = (
  filters: Record<string, Filter>,
  eb: Items,
  given: Record<string, unknown>,
  { endUser }: Actor,
) =>
  Object.entries(filters).flatMap(([key, { where }]) =>
    given[key] === undefined ? [] : where(eb, given[key], endUser !== undefined),
  );
