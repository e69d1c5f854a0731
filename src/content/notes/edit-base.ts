import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Item } from "../../core/items/item.js";
import { AcervoError } from "../../errors.js";

/** The title or text that an edit started from, as it was read. */
export const baseField = z.strictObject({ title: z.string(), text: z.string() }).partial();

type Based = "title" | "text" | "category" | "tags" | "entities" | "relationships";

/** A value without the fields that JSON leaves out. */
const asSent = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? []));

/** Refuses an edit that would overwrite a change which its author has not seen. */
export function requireBase(
  now: Pick<Item, "title" | "text"> & Partial<Pick<Item, Based>>,
  base: Partial<Record<Based, unknown>> = {},
): void {
  const isAsRead = (key: Based) =>
    base[key] === undefined || isDeepStrictEqual(asSent(base[key]), asSent(now[key]));
  if ((Object.keys(base) as Based[]).every(isAsRead)) return;
  throw new AcervoError(
    "conflict",
    `"${now.title}" has changed since it was read.`,
    "Read it again, and make the edit on that version. Nothing was changed.",
  );
}
