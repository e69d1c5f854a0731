import { createHash } from "node:crypto";
import { AcervoError } from "../errors.js";
import type { Item } from "./item.js";

type Content = Pick<Item, "title" | "text" | "tags">;

/** Covers all that an edit can overwrite, so that a move or a publication is no conflict. */
export const versionOf = ({ title, text, tags }: Content) =>
  createHash("sha256")
    .update(JSON.stringify([title, text, tags]))
    .digest("hex")
    .slice(0, 16);

export function requireVersion(item: Content, version: string | undefined): void {
  if (version === undefined || version === versionOf(item)) return;
  throw new AcervoError(
    "conflict",
    `"${item.title}" has changed since this edit began.`,
    "Nothing was saved. Open it again, and bring your changes over to the new version.",
  );
}
