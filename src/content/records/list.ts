import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { listedBrains } from "../../core/access/reach.js";
import { conditionsOf, type Items, listFilters } from "../../core/items/filters.js";
import { fingerprintOf } from "../../core/items/gist.js";
import { factKinds, type Item, itemTypes, type StoredItem } from "../../core/items/item.js";
import { statusesOf } from "../../core/items/life-cycles.js";
import { type ItemQuery, toStored } from "../../core/items/lookup.js";
import { inputsOf } from "../../core/items/own-fields.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { presentVersioned } from "./review-version.js";

export interface Page<Entry> {
  items: Entry[];
  total: number;
  /** Pass it back to get the next page. Absent on the last one. */
  cursor?: string;
}

export const pageFields = {
  limit: z.int().min(1).default(50),
  cursor: lineField(2000).optional(),
};

const listFields = z.strictObject({ ...inputsOf(listFilters), ...pageFields });

export type ListInput = z.input<typeof listFields>;

// A cursor names the last item of its page, so writes in between neither skip nor repeat any.
export const writeCursor = (created: number, path: string) =>
  Buffer.from(`${created}/${path}`).toString("base64url");

export function readCursor(cursor: string): { created: number; path: string } {
  const [, created, path] =
    /^(-?\d+)\/(.+)$/s.exec(Buffer.from(cursor, "base64url").toString()) ?? [];
  if (created && path) return { created: Number(created), path };
  throw new AcervoError(
    "invalid_input",
    "That cursor is not one that a list returned.",
    "List again without a cursor.",
  );
}

type Paging = { limit: number; cursor?: string | undefined };

async function newestRows(found: ItemQuery, { limit, cursor }: Paging) {
  let query = found;
  const { total } = await query
    .select((eb) => eb.fn.countAll<number>().as("total"))
    .executeTakeFirstOrThrow();
  if (cursor) {
    const { created, path } = readCursor(cursor);
    query = query.where((eb) =>
      eb("created", "<", created).or(eb("created", "=", created).and("path", ">", path)),
    );
  }
  const rows = await query
    .select(["ref", "data", "created", "path"])
    .orderBy("created", "desc")
    .orderBy("path")
    .limit(limit + 1)
    .execute();
  return { rows, total: Number(total) };
}

/** One page of the items that one query or several find, newest first. */
export async function newestPage(
  found: ItemQuery | ItemQuery[],
  paging: Paging,
): Promise<Page<StoredItem>> {
  const { limit } = paging;
  const parts = await Promise.all([found].flat().map((query) => newestRows(query, paging)));
  const rows = parts.flatMap((part) => part.rows);
  const inByteOrder = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (parts.length > 1) rows.sort((a, b) => b.created - a.created || inByteOrder(a.path, b.path));
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(toStored),
    total: parts.reduce((sum, part) => sum + part.total, 0),
    ...(last && { cursor: writeCursor(last.created, last.path) }),
  };
}

const isNoEmptyFile = (eb: Items) =>
  eb("status", "!=", "unsettled").or("fingerprint", "!=", fingerprintOf(""));

/** Items of one type, in any status, newest first. */
export const listItems = operation({
  input: listFields.extend({ type: z.enum(itemTypes) }),
  access: { agentsToo: "read" },
  async run(session, input): Promise<Page<Item>> {
    const { type, status } = input;
    if (status && status !== "unsettled" && !statusesOf(type).includes(status)) {
      throw new AcervoError(
        "invalid_input",
        `No ${type} has the status "${status}".`,
        `Use one of: ${statusesOf(type).join(", ")}.`,
      );
    }
    const brains = (await listedBrains(session)).map((brain) => brain.name);
    const query = (await session.store.items(brains))
      .where("type", "=", type)
      .where((eb) => eb.and(conditionsOf(listFilters, eb, input, session.actor)));
    const page = await newestPage(status ? query : query.where(isNoEmptyFile), input);
    return { ...page, items: await presentVersioned(session, page.items) };
  },
});

/** A fact is added with a `type` that is read back as `kind`, so either name filters. */
export const listFacts = operation({
  input: listFields.extend({ type: z.enum(factKinds).optional() }),
  access: { agentsToo: "read" },
  refreshes: true,
  async run(session, { type, kind = type, ...filters }) {
    if (type !== undefined && kind !== type) {
      const message = `\`type\` is ${type} and \`kind\` is ${kind}, but they name the same thing.`;
      throw new AcervoError("invalid_input", message, "Give one of them.");
    }
    return listItems(session, { ...filters, kind, type: "fact" });
  },
});
