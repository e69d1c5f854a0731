import { statSync } from "node:fs";
import { posix } from "node:path";
import { systemCode } from "../../errors.js";
import { Fields, iso } from "../../records/front-matter-fields.js";
import { newId } from "../../records/refs.js";
import type { Change, Documents } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import { decodeText } from "../../text/decode.js";
import { stemOf } from "../note-file.js";
import { ownFields } from "../note-key.js";
import { planAttachments } from "./attachments.js";
import { contentHash, type Draft, withOwnFields } from "./note-draft.js";

export interface Target {
  db: Database;
  documents: Documents;
  brain: string;
  /** The folder of the workspace that new notes go into. */
  folder: string;
  author: string;
  /** The paths in use, by `pathKey`. Planning a new note adds to it. */
  taken: Map<string, string>;
  /** Where the imported folder used to be, as far as planning has found out. */
  formerRoots: Set<string>;
  /** The attachments that this batch writes already. */
  attached: Set<string>;
  type: "note" | "article";
}

export interface Step {
  outcome: "new" | "updated" | "unchanged" | "edited";
  /** The note's file. */
  path: string;
  change?: Change;
  attachments?: { changes: Change[]; problems: string[] };
}

/** How the server's `origin` for an upload starts. */
const UPLOADED = "upload:";

/** Names that differ only in case or normal form are one file on macOS and Windows. */
export const pathKey = (path: string) => path.normalize("NFC").toLowerCase();

/** A path through an archive is there for as long as the archive is. */
function isPresent(from: string): boolean {
  try {
    statSync(from);
    return true;
  } catch (error) {
    return systemCode(error) !== "ENOENT";
  }
}

async function readEarlier({ documents }: Target, path: string) {
  const document = await documents.read(path);
  if (!document) return undefined;
  const text = decodeText(document.bytes);
  const own = ownFields(text);
  const imported = new Fields(own).raw("imported");
  if (typeof own !== "object" || typeof imported !== "object") return undefined;
  return { path, text, own, imported, stamp: new Fields(imported) };
}

type Earlier = NonNullable<Awaited<ReturnType<typeof readEarlier>>>;

/** The notes that this source became in this brain, wherever they have been moved since. */
async function notesFrom(target: Target, from: string): Promise<Earlier[]> {
  const rows = await target.db
    .selectFrom("labels")
    .innerJoin("items", "items.id", "labels.item")
    .select(["items.path", "items.brain"])
    .where("labels.kind", "=", "origin")
    .where("labels.value", "=", from)
    .where("items.type", "=", target.type)
    .orderBy("items.clash")
    .orderBy("items.path")
    .execute();
  const here: Earlier[] = [];
  const elsewhere: Earlier[] = [];
  for (const { path, brain } of rows) {
    const earlier = await readEarlier(target, path);
    if (earlier && brain === target.brain) here.push(earlier);
    else if (earlier?.stamp.text("brain") === target.brain) elsewhere.push(earlier);
  }
  return [...here, ...elsewhere];
}

/**
 * An upload is known only by its name, and the next invoice.pdf may be another client's. So other
 * content replaces its note only while that is still in the folder where the upload would go.
 */
async function findByOrigin(target: Target, draft: Draft, from = draft.from) {
  const notes = await notesFrom(target, from);
  if (!from.startsWith(UPLOADED)) return notes[0];
  const folder = pathKey(posix.dirname(`${target.folder}/${draft.stem}`));
  return (
    notes.find(({ stamp }) => stamp.text("hash") === draft.hash) ??
    notes.find(({ path }) => pathKey(posix.dirname(path)) === folder)
  );
}

/** The same content under the same name, from a place that is gone: its source has been moved. */
async function findMoved(target: Target, draft: Draft): Promise<Earlier | undefined> {
  const path = target.taken.get(pathKey(`${target.folder}/${draft.stem}.md`));
  const earlier = path === undefined ? undefined : await readEarlier(target, path);
  const from = earlier?.stamp.text("from");
  const isSame = earlier?.stamp.text("hash") === draft.hash;
  // A path that was redacted cannot be looked for.
  return from && isSame && !/#[\da-f]{16}$/.test(from) && !isPresent(from) ? earlier : undefined;
}

const tailOf = (draft: Draft) => draft.from.slice(-draft.path.length);

/** Files that are the same show where their folder was, and so which notes the others became. */
async function findEarlier(target: Target, drafts: Draft[]): Promise<Map<Draft, Earlier>> {
  const found = new Map<Draft, Earlier>();
  for (const draft of drafts) {
    const earlier = (await findByOrigin(target, draft)) ?? (await findMoved(target, draft));
    if (!earlier) continue;
    found.set(draft, earlier);
    const from = earlier.stamp.text("from") ?? "";
    if (from !== draft.from && from.endsWith(tailOf(draft))) {
      target.formerRoots.add(from.slice(0, -draft.path.length));
    }
  }
  for (const root of target.formerRoots) {
    for (const draft of drafts.filter((waiting) => !found.has(waiting))) {
      const from = root + tailOf(draft);
      const earlier = isPresent(from) ? undefined : await findByOrigin(target, draft, from);
      if (earlier) found.set(draft, earlier);
    }
  }
  return found;
}

async function claimPath({ folder, taken, documents }: Target, stem: string): Promise<string> {
  for (let count = 1; ; count++) {
    const path = `${folder}/${stem}${count === 1 ? "" : ` (${count})`}.md`;
    if (taken.has(pathKey(path)) || (await documents.stamp(path))) continue;
    taken.set(pathKey(path), path);
    return path;
  }
}

function write(path: string, markdown: string, own: Record<string, unknown>): Change {
  return { kind: "write", path, content: withOwnFields(markdown, own) };
}

async function planNote(target: Target, draft: Draft, earlier?: Earlier): Promise<Step> {
  const { from, hash } = draft;
  const hashes = draft.attachments.filter((file) => file.keepsPlace).map((file) => file.hash);
  const files = hashes.length > 0 ? { attachments: hashes } : {};
  if (!earlier) {
    const path = await claimPath(target, draft.stem);
    const name = stemOf(path) === draft.name ? {} : { name: draft.name };
    const change = write(path, draft.markdown, {
      id: newId(),
      author: target.author,
      ...(target.type === "note" && { status: "confirmed" }),
      created: iso(draft.created),
      imported: { from, hash, brain: target.brain, ...name, ...files },
    });
    return { outcome: "new", path, change };
  }
  const { path, stamp } = earlier;
  const current = contentHash(earlier.text);
  if (current !== hash && current !== stamp.text("hash")) return { outcome: "edited", path };
  const own = { ...earlier.own, imported: { ...earlier.imported, from, hash, ...files } };
  if (current !== hash) {
    const change = write(path, draft.markdown, { ...own, updated: iso(Date.now()) });
    return { outcome: "updated", path, change };
  }
  const known = stamp.list("attachments");
  const isCurrent =
    stamp.text("from") === from &&
    stamp.text("hash") === hash &&
    hashes.every((file) => known.includes(file));
  return {
    outcome: "unchanged",
    path,
    ...(!isCurrent && { change: write(path, earlier.text, own) }),
  };
}

/** What importing each note comes to, given what the workspace holds. It stores nothing. */
export async function planNotes(target: Target, drafts: Draft[]): Promise<Map<Draft, Step>> {
  const earlier = await findEarlier(target, drafts);
  const steps = new Map<Draft, Step>();
  for (const draft of drafts) {
    const step = await planNote(target, draft, earlier.get(draft));
    steps.set(draft, step);
    if (step.outcome === "edited") continue;
    const known = earlier.get(draft)?.stamp.list("attachments") ?? [];
    const note = { path: step.path, attachments: draft.attachments, known };
    step.attachments = await planAttachments(target, note);
  }
  return steps;
}
