import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { AcervoError } from "../../errors.js";

/** The title or text that an edit started from, as it was read. */
export const baseField = z.strictObject({ title: z.string(), text: z.string() }).partial();

/** A value without the fields that JSON leaves out. */
const asSent = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? []));

/** Refuses an edit that would overwrite a change which its author has not seen. */
export function requireBase<Now extends { title: string }>(
  now: Now,
  base: Partial<Record<keyof Now, unknown>> = {},
): void {
  const isAsRead = (key: keyof Now) =>
    base[key] === undefined || isDeepStrictEqual(asSent(base[key]), asSent(now[key]));
  if ((Object.keys(base) as (keyof Now)[]).every(isAsRead)) return;
  throw new AcervoError(
    "conflict",
    `"${now.title}" has changed since it was read.`,
    "Read it again, and make the edit on that version. Nothing was changed.",
  );
}
