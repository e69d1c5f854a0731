import * as z from "zod";
import { AcervoError } from "../errors.js";
import type { Item } from "../records/item.js";

/** The title or text that an edit started from, as it was read. */
export const baseField = z.strictObject({ title: z.string(), text: z.string() }).partial();

/** Refuses an edit that would overwrite a change which its author has not seen. */
export function requireBase(
  now: Pick<Item, "title" | "text">,
  base: z.output<typeof baseField> = {},
): void {
  const { title = now.title, text = now.text } = base;
  if (title === now.title && text === now.text) return;
  throw new AcervoError(
    "conflict",
    `"${now.title}" has changed since it was read.`,
    "Read it again, and make the edit on that version. Nothing was changed.",
  );
}
