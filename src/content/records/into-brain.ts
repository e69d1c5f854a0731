import { posix } from "node:path";
import type { Writer } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import type { Citation, StoredItem } from "../../core/items/item.js";
import { idOf } from "../../core/items/refs.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { inProjectNamed, projectOf } from "../../core/workspace/project.js";
import type { Change } from "../../storage/engine.js";
import { ownerOf } from "../../storage/layout.js";
import { endorse } from "./endorse.js";
import { dateOf } from "./handover.js";
import { folderFor, freePath, type OpenItem } from "./item-edits.js";
import { newRecord } from "./new-record.js";
import { findRepeat } from "./repeats.js";
import { recordDecision, successionFields, supersede } from "./transitions.js";

/** Runs and chats stay on this device. On another, that they are missing must ask for no review. */
function forAnyDevice(cited: Citation): Citation {
  if (/^(run|step):/.test(cited.ref)) return { ...cited, fingerprint: undefined };
  return cited.ref.startsWith("msg:") ? { ...cited, reviewed: "missing" } : cited;
}

/** The brain or the project that it was learned in, wherever the person stands. */
async function homeOf(caller: Session, item: StoredItem, named: string | undefined) {
  const session = await inProjectNamed(
    caller.with({ brain: named ?? item.forBrain }),
    item.project,
  );
  const isUnlinked = session.brain === undefined && !(await projectOf(session))?.brains;
  return destinationOf(isUnlinked ? session.as({ agent: ownerOf(item.brain) }) : session);
}

interface Wishes {
  brain?: string | undefined;
  category?: string | undefined;
  reason?: string | undefined;
}

/**
 * The changes that put an entry of an agent's store in a brain, and the file that then holds it.
 * A memory moves and keeps its ref. A lesson stays, and the brain gets it as a memory. If the brain
 * already has the words, this counts as the person's repeat of them.
 */
export async function intoBrain(session: Session, open: OpenItem, wishes: Wishes) {
  const { item } = open;
  const { ref, type, text } = item;
  const { brain, setUp } = await homeOf(session, item, wishes.brain);
  const { category = item.category, reason } = wishes;
  const title = hasOwnTitle(item) ? item.title : undefined;
  const evidence = item.evidence.map(forAnyDevice);
  // What a confirmed one superseded is in the store, and stays there.
  const supersedes = item.status === "proposed" ? item.supersedes : undefined;
  const held = await findRepeat(session, { type: "memory", brain: brain.name, text, title });
  if (held) {
    const said = { ...item, title, evidence, project: undefined, supersedes };
    const gone: Change[] = type === "memory" ? [{ kind: "remove", path: item.path }] : [];
    const changes = [...(await endorse(session, held, said, new Date().toISOString())), ...gone];
    return { changes, path: held.path, duplicate: true };
  }
  if (type === "lesson") {
    const draft = { brain: brain.name, category, text, fields: { evidence } };
    const copy = await newRecord(session, { ...draft, type: "memory", status: "confirmed" });
    return { changes: [...setUp, copy.change], path: copy.path, duplicate: false };
  }
  const folder = folderFor(brain.name, "memory", category);
  const path = await freePath(session.workspace, folder, posix.parse(item.path).name, idOf(ref));
  const storeOnly = ["project", "forBrain", "run", "outside", "captured"];
  const successor = { ref, type, brain: brain.name, from: dateOf(item) };
  const fields = {
    ...Object.fromEntries(storeOnly.map((key) => [key, undefined])),
    ...(await successionFields(session, supersedes, successor)),
    supersedes,
    beside: item.beside,
    evidence,
  };
  const changes = [
    ...setUp,
    ...(await recordDecision(session, open, {
      status: "confirmed",
      reason,
      edit: { path, fields },
    })),
    ...(supersedes ? await supersede(session, supersedes, successor) : []),
  ];
  return { changes, path, duplicate: false };
}

/** Beside a database, the device's changes follow, so a store gives up only what a brain is sure to have. */
export async function writeBothParts<T>(
  session: Session,
  work: (writer: Writer) => Promise<T>,
): Promise<T> {
  const { workspace } = session;
  const onDevice: Change[] = [];
  const result = await session.store.write(({ store, save }) =>
    work({
      store,
      save(changes) {
        onDevice.push(...changes.filter(({ path }) => workspace.holding(path) !== workspace));
        return save(changes.filter((change) => !onDevice.includes(change)));
      },
    }),
  );
  if (onDevice.length > 0) await session.device.write(({ save }) => save(onDevice));
  return result;
}
