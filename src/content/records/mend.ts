import { posix } from "node:path";
import type { Session } from "../../core/access/session.js";
import { isNamedAsCopy, withoutConflictMarks } from "../../core/formats/copy-names.js";
import { mendedTexts } from "../../core/formats/faults.js";
import { formatAt } from "../../core/formats/formats.js";
import type { Fault, ItemType, Status, StoredItem } from "../../core/items/item.js";
import { isInForce, lifeCycles } from "../../core/items/life-cycles.js";
import { idOf } from "../../core/items/refs.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { decodeText, encodeLike } from "../../text/decode.js";
import { acceptances, type Outcome } from "./acceptance.js";
import { keepWaiting } from "./copies.js";
import { type Edit, editItem, freePath, type OpenItem } from "./item-edits.js";
import { recordName } from "./new-record.js";
import { recordDecision, release, type Verdict } from "./transitions.js";

// How a person settles an item whose file is at fault.

/** The status that a no gives. */
export const refusalOf = (type: ItemType): Status =>
  type === "task" ? "dismissed" : type === "lesson" ? "retired" : "rejected";

/** A copy that is kept needs a name that no longer marks it as one. */
async function settledPath({ workspace }: Session, item: StoredItem): Promise<string> {
  if (!isNamedAsCopy(item)) return item.path;
  const { dir, name } = posix.parse(withoutConflictMarks(item.path));
  const id = idOf(item.ref);
  const keepsName = ["note", "article", "conversation"].includes(item.type);
  return freePath(workspace, dir, keepsName ? name : recordName(item.title, id), id);
}

function opened({ created }: StoredItem, path: string, content: string | Uint8Array): OpenItem {
  const bytes = Buffer.from(content);
  const parsed = formatAt(path)?.parse({ bytes, stamp: "", modified: Date.parse(created) });
  if (!parsed) throw new Error(`${path} is in no folder of items.`);
  return { ...parsed, bytes };
}

function edited(open: OpenItem, edit: Edit): OpenItem {
  const [change] = editItem(open, edit);
  return change?.kind === "write" ? opened(open.item, change.path, change.content) : open;
}

/** The item as it would be with one of its readings, counted from 0. Nothing is stored. */
async function withReading(session: Session, { item, bytes }: OpenItem, fault: Fault, at: number) {
  const text = mendedTexts(item.type, fault.cause, decodeText(bytes))[at];
  const path = await settledPath(session, item);
  const sound = text === undefined ? undefined : opened(item, path, encodeLike(text, bytes));
  if (!sound || sound.item.fault) {
    const hint = {
      step: "command",
      subject: `forget ${item.ref}`,
      advice: "Mend it in an editor, or delete it.",
    } as const;
    throw new AcervoError("conflict", `${item.path} holds nothing that can be kept.`, hint);
  }
  if (path === item.path && !fault.original) return sound;
  // A copy becomes an item of its own, and it was the original that replaced anything.
  const fields = { id: idOf(item.ref), ...(fault.original && { supersedes: undefined }) };
  return edited(sound, { fields });
}

/** Stores the mended file, unless `further` does. */
function stored({ item }: OpenItem, sound: OpenItem, further: Outcome): Outcome {
  const { path } = sound.item;
  const isWritten = further.changes.some((change) => change.path === path);
  const own: Change[] = isWritten ? [] : [{ kind: "write", path, content: sound.bytes }];
  if (path !== item.path) own.push({ kind: "remove", path: item.path });
  return { changes: [...own, ...further.changes], path: further.path ?? path };
}

function mustChoose({ ref }: StoredItem, { readings }: Fault): AcervoError {
  return new AcervoError("conflict", `${ref} can be read in ${readings.length} ways.`, {
    step: "command",
    subject: `review --mend ${ref} --keep NUMBER`,
    advice: "Choose one.",
  });
}

/** Keeps one reading, counted from 1, with the status that it has. */
export async function mend(session: Session, open: OpenItem, fault: Fault, keep?: number) {
  const { readings } = fault;
  const differ = new Set(readings.map((reading) => JSON.stringify(reading))).size > 1;
  if (keep === undefined ? differ : keep > Math.max(1, readings.length))
    throw mustChoose(open.item, fault);
  const sound = await withReading(session, open, fault, (keep ?? 1) - 1);
  const neverHeld = ["proposed", "rejected"].includes(sound.item.status);
  return stored(open, sound, { changes: neverHeld ? await release(session, sound.item) : [] });
}

async function confirm(session: Session, open: OpenItem, fault: Fault, verdict: Verdict) {
  const { readings } = fault;
  if (new Set(readings.map(({ title, text }) => `${title}\n${text}`)).size > 1)
    throw mustChoose(open.item, fault);
  const { type } = open.item;
  const at = readings.findIndex(({ status }) => isInForce({ type, status }));
  const read = await withReading(session, open, fault, Math.max(0, at));
  const isPast = read.item.status === "superseded";
  const sound = isPast
    ? edited(read, { fields: { supersededBy: undefined, until: undefined } })
    : read;
  if (at >= 0)
    return stored(open, sound, { changes: await recordDecision(session, sound, verdict) });
  const waiting = { ...sound, item: { ...sound.item, status: "proposed" as const } };
  return stored(open, sound, await acceptances[type](session, waiting, verdict));
}

/** Whether deleting the file loses no words: it has none, or its original has the same. */
async function isSpare(session: Session, { path, type }: StoredItem, fault: Fault) {
  const store = session.storeIn(session.workspace.holding(path));
  const original = fault.original && (await store.itemAt(fault.original));
  const isHeld = ({ title, text }: Fault["readings"][number]) =>
    text === "" && type !== "note"
      ? !title
      : original && original.title === title && original.text === text;
  return fault.readings.every(isHeld);
}

async function refuse(session: Session, open: OpenItem, fault: Fault, verdict: Verdict) {
  const { item } = open;
  const waiting = await keepWaiting(session, item);
  if (await isSpare(session, item, fault)) {
    const deleted = { ...item, status: verdict.status };
    return {
      changes: [{ kind: "remove", path: item.path }, ...waiting],
      deleted,
    } satisfies Outcome;
  }
  // The last reading of a conflict has the words of both sides.
  const sound = await withReading(session, open, fault, fault.readings.length - 1);
  if (item.type === "article") {
    const hint = {
      step: "command",
      subject: `review --mend ${item.ref}`,
      advice: "Delete it, or mend it to keep it.",
    } as const;
    throw new AcervoError("conflict", "An article cannot be rejected.", hint);
  }
  const own = await recordDecision(session, sound, verdict);
  return stored(open, sound, {
    changes: [...own, ...waiting, ...(fault.original ? [] : await release(session, sound.item))],
  });
}

/** A yes puts it in force, or mends what is never in force. A no turns it down. */
export function settleFault(session: Session, open: OpenItem, fault: Fault, verdict: Verdict) {
  const { yes, inForce } = lifeCycles[open.item.type];
  if (verdict.status === refusalOf(open.item.type)) return refuse(session, open, fault, verdict);
  return yes && yes === inForce
    ? confirm(session, open, fault, verdict)
    : mend(session, open, fault);
}
