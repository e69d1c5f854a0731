import type { Session } from "../../core/access/session.js";
import { asCopyOf, asDisputed } from "../../core/formats/faults.js";
import { asReadersSee, formatAt } from "../../core/formats/formats.js";
import { NOTE_KEY } from "../../core/formats/note-key.js";
import type { ItemType, ParsedItem, StoredItem } from "../../core/items/item.js";
import { lifeCycles } from "../../core/items/life-cycles.js";
import { requireItem } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { brainFolder } from "../../storage/layout.js";
import { decodeText, encodeLike } from "../../text/decode.js";
import { editMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";

/** An item as its file has it now, which is what a change must build on. An article reads as published. */
export interface OpenItem extends ParsedItem {
  bytes: Uint8Array;
}

export async function openItem(
  workspace: Workspace,
  indexed: Pick<StoredItem, "ref" | "path" | "fault" | "dispute">,
): Promise<OpenItem> {
  const format = formatAt(indexed.path);
  const { documents } = workspace.holding(indexed.path).engine;
  const document = await documents.read(indexed.path, format?.maxBytes);
  if (!format || !document) {
    throw new AcervoError(
      "not_found",
      `The file of ${indexed.ref} has just been moved or deleted.`,
      { step: "sync", advice: "Try again after a sync." },
    );
  }
  const read = asCopyOf(format.parse(document), indexed.fault?.original);
  const parsed = await asReadersSee(documents, asDisputed(read, indexed.dispute));
  return { ...parsed, item: { ...parsed.item, ref: indexed.ref }, bytes: document.bytes };
}

export async function openRef(
  session: Session,
  ref: string,
  types?: readonly ItemType[],
): Promise<OpenItem> {
  return openItem(session.workspace, await requireItem(session, ref, types));
}

export interface Edit {
  /** Fields that Acervo manages, such as `status`. Undefined removes one. */
  fields?: Record<string, unknown>;
  /** Fields at the top of a note's front matter, such as `title` and `tags`. */
  plain?: Record<string, unknown>;
  text?: string | undefined;
  /** Where the file moves to. */
  path?: string | undefined;
}

/** Fields keep the letter case in which the person wrote their keys. */
function inOwnCase(data: unknown, changes: Record<string, unknown>): Record<string, unknown> {
  const written = Object.keys(data ?? {});
  const spelling = (key: string) =>
    written.find((own) => own.toLowerCase() === key.toLowerCase()) ?? key;
  return Object.fromEntries(Object.entries(changes).map(([key, value]) => [spelling(key), value]));
}

export const unsettledError = ({ ref, path }: StoredItem) =>
  new AcervoError("conflict", `${ref} is unsettled, as it is in doubt what ${path} says.`, {
    step: "review",
    advice: "Settle it first, or mend the file in an editor.",
  });

/** The changes that make an edit. All else in the file stays as it is, byte for byte. */
export function editItem({ item, bytes }: OpenItem, edit: Edit): Change[] {
  const before = decodeText(bytes);
  const { data, problem } = parseMarkdown(before);
  const path = edit.path ?? item.path;
  if (problem) {
    throw new AcervoError(
      "conflict",
      `${item.path} cannot be changed safely. ${problem}`,
      "Mend its front matter in an editor, and try again.",
    );
  }
  // The markers of a conflict are in the text, so a new text is one way to settle it.
  if (item.fault && item.fault.cause !== "conflict") throw unsettledError(item);
  // An id that came from the old path is written down, so that the ref outlives the move.
  const fields = { ...(path === item.path ? {} : { id: idOf(item.ref) }), ...edit.fields };
  const held = data[NOTE_KEY];
  const own = typeof held === "object" ? { ...held, ...fields } : fields;
  const nested = Object.keys(fields).length > 0 ? { [NOTE_KEY]: own } : {};
  const isProse = item.type === "note" || item.type === "article";
  const changes = inOwnCase(data, { ...edit.plain, ...(isProse ? nested : fields) });
  const content = encodeLike(editMarkdown(before, changes, edit.text), bytes);
  const write: Change = { kind: "write", path, content };
  if (path === item.path) return [write];
  // Moving first keeps the file where only the case of its name changes.
  return path.toLowerCase() === item.path.toLowerCase()
    ? [{ kind: "move", path: item.path, to: path }, write]
    : [write, { kind: "remove", path: item.path }];
}

/** An item with an edit made in its bytes and its text, for a further change to build on. */
export function afterEdit(open: OpenItem, edit: Edit): OpenItem {
  const write = editItem(open, edit).find((change) => change.kind === "write");
  const item = { ...open.item, text: edit.text ?? open.item.text };
  return { ...open, item, bytes: Buffer.from(write?.content ?? open.bytes) };
}

export function folderFor(brain: string, type: ItemType, category = ""): string {
  return [brainFolder(brain), lifeCycles[type].folder, category].filter(Boolean).join("/");
}

/** A path for a new file: `stem.md`, or with the id added if that is taken. */
export async function freePath(
  workspace: Workspace,
  folder: string,
  stem: string,
  id: string,
): Promise<string> {
  const plain = `${folder}/${stem}.md`;
  return (await workspace.holding(plain).engine.documents.stamp(plain))
    ? `${folder}/${stem}-${id}.md`
    : plain;
}
