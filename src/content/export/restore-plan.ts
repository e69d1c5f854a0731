import { posix } from "node:path";
import { hiddenBrains } from "../../core/access/reach.js";
import type { ScopedStore } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import { publishedRef } from "../../core/formats/article-file.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { idOf, newId } from "../../core/items/refs.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { Change } from "../../storage/engine.js";
import { BRAIN_FILE } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { editItem, freePath } from "../records/item-edits.js";
import { parseFile } from "./file-fields.js";
import { isUnset } from "./restore-destinations.js";
import { withoutPaths } from "./without-paths.js";

export interface Incoming {
  /** Its path in the workspace that it came from, and in this one. */
  source: string;
  path: string;
  brain: string;
  bytes: Uint8Array;
  modified: number;
  redacted: number;
}

type Write = Extract<Change, { kind: "write" }>;

export type Step = { outcome: "new" | "updated"; change: Write } | { kept: string } | "unchanged";

const write = (path: string, content: Uint8Array | string, outcome: "new" | "updated" = "new") =>
  ({ outcome, change: { kind: "write", path, content } }) satisfies Step;

const parse = (path: string, bytes: Uint8Array) => parseFile({ path, bytes });

/** All that an item says, apart from where it is and what was decided about it. */
function substance(item: StoredItem): string {
  const { ref, path, brain, category, status, decisions, updated, ...rest } = item;
  const { supersededBy, until, task, ...said } = rest;
  return JSON.stringify(said);
}

/** A file that is here already is replaced only by the same one with further decisions. */
function compare(held: Uint8Array, at: string, { bytes, source }: Incoming): Step {
  const here = withoutPaths({ path: at, bytes: held }) ?? held;
  const there = withoutPaths({ path: at, bytes }) ?? bytes;
  if (Buffer.compare(here, there) === 0) return "unchanged";
  const [ours, theirs] = [parse(at, here)?.item, parse(source, there)?.item];
  if (ours && theirs && substance(ours) === substance(theirs)) {
    const shared = JSON.stringify(theirs.decisions.slice(0, ours.decisions.length));
    const follows = shared === JSON.stringify(ours.decisions);
    const isAhead = theirs.decisions.length > ours.decisions.length;
    if (follows && isAhead && at === source) return write(at, bytes, "updated");
    if (follows && !isAhead && ours.status === theirs.status) return "unchanged";
  }
  return { kept: `${at} differs from it, and is kept as it is.` };
}

async function planFile(workspace: Workspace, store: ScopedStore, file: Incoming): Promise<Step> {
  const held = await workspace.engine.documents.read(file.path);
  if (held) {
    const step = compare(held.bytes, file.path, file);
    const isBlank = file.path.endsWith(`/${BRAIN_FILE}`) && isUnset(decodeText(held.bytes));
    return step !== "unchanged" && isBlank ? write(file.path, file.bytes, "updated") : step;
  }
  const article = publishedRef(file.path);
  const [home] = article ? await readItems(store.unscopedItems().where("ref", "=", article)) : [];
  if (home && home.brain !== file.brain) return { kept: `${article} is in another brain.` };
  return write(file.path, file.bytes);
}

/** An item is known by its ref, wherever it has been moved since. */
export async function planRestore(session: Session, store: ScopedStore, file: Incoming) {
  const { workspace } = session;
  const parsed = parse(file.source, file.bytes);
  if (!parsed) return planFile(workspace, store, file);
  const { item } = parsed;
  const namesakes = await readItems(
    store.unscopedItems().where((eb) => eb("ref", "=", item.ref).or("claim", "=", item.ref)),
  );
  const here = namesakes.filter(({ brain }) => brain === file.brain);
  const held = here.find(({ path }) => path === file.path) ?? here[0];
  const document = held && (await workspace.engine.documents.read(held.path));
  if (held && document) return compare(document.bytes, held.path, file);
  // Brains may each have a conversation of one id.
  const [other] = item.type === "conversation" ? [] : namesakes;
  if (other && (await hiddenBrains(session)).includes(other.brain)) {
    // An id that could not be written down comes from the new path.
    const isFree = parse(file.path, file.bytes)?.item.ref !== item.ref;
    if (isFree) return planFile(workspace, store, file);
    // Refs that were in use out of sight have been replaced, so this one was taken since.
    return { kept: "The workspace changed during the import. Import it again." };
  }
  if (other) return { kept: `${item.ref} is already in the brain "${other.brain}".` };

  const { dir, name } = posix.parse(file.path);
  const isTaken = await workspace.engine.documents.stamp(file.path);
  const path = isTaken ? await freePath(workspace, dir, name, newId()) : file.path;
  if (parse(path, file.bytes)?.item.ref === item.ref) return write(path, file.bytes);
  if (parsed.problem) return planFile(workspace, store, file);
  // An id that came from the path is written down, so that the ref holds at the new one.
  const [change] = editItem({ ...parsed, bytes: file.bytes }, { fields: { id: idOf(item.ref) } });
  return write(path, change?.kind === "write" ? change.content : file.bytes);
}
