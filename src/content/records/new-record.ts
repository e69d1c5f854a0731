import type { Session } from "../../core/access/session.js";
import type { RecordType, Status } from "../../core/items/item.js";
import { newId } from "../../core/items/refs.js";
import { titleFrom } from "../../core/items/titles.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { ownerOf } from "../../storage/layout.js";
import { hasConflictMarkers } from "../../text/conflict-markers.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import { folderFor } from "./item-edits.js";

interface Draft {
  type: RecordType | "lesson";
  brain: string;
  category?: string | undefined;
  status: Status;
  title?: string | undefined;
  text: string;
  /** The rest of its front matter. */
  fields: Record<string, unknown>;
}

export function requireRecordSize(content: string | Uint8Array): void {
  if (Buffer.byteLength(content) <= limits.recordFileBytes) return;
  throw new AcervoError(
    "invalid_input",
    `The record, with all its fields, is over the limit of ${limits.recordFileBytes / 1e6} MB.`,
    "Shorten it, or store the long material as a note and cite it.",
  );
}

/** Such a record would be taken for one that a merge left unfinished. */
export function requireNoMarkers(text: string): void {
  if (!hasConflictMarkers(text)) return;
  throw new AcervoError(
    "invalid_input",
    "The text holds git conflict markers.",
    "Keep one side, or put the lines in a code block (```) if they are an example.",
  );
}

/** With the id in it, two copies of a workspace never give two records one file name. */
export const recordName = (title: string, id: string) => `${titleSlug(title)}-${id}`;

/** The file of a new record. A title is stored only if given, so that a derived one follows the text. */
export async function newRecord(
  session: Session,
  draft: Draft,
  created = new Date().toISOString(),
) {
  const { type, brain, category, status, title, text, fields } = draft;
  const id = newId();
  const path = `${folderFor(brain, type, category)}/${recordName(title ?? titleFrom(text), id)}.md`;
  const content = renderMarkdown(
    { id, title, status, author: await session.author(), created, ...fields },
    text,
  );
  requireRecordSize(content);
  if (ownerOf(brain) === undefined) requireNoMarkers(text);
  const change: Change = { kind: "write", path, content };
  return { ref: `${type}:${id}`, path, change };
}
