import type * as z from "zod";
import { resolveCategory } from "../../content/records/claim-fields.js";
import { editItem, folderFor, freePath, openItem } from "../../content/records/item-edits.js";
import { requireRecordSize } from "../../content/records/new-record.js";
import type { ScopedStore } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { inEachPart, readItems } from "../../core/items/lookup.js";
import { idForPath } from "../../core/items/refs.js";
import { titleFrom } from "../../core/items/titles.js";
import type { Change } from "../../storage/engine.js";
import { ownerOf, storeOf } from "../../storage/layout.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import type { lessonEntry, memoryEntry } from "./export-format.js";
import { findSame } from "./store-records.js";

export type Entry =
  | ({ type: "memory" } & z.output<typeof memoryEntry>)
  | ({ type: "lesson" } & z.output<typeof lessonEntry>);

interface Merged {
  outcome: "imported" | "updated" | "unchanged";
  ref: string;
  changes: Change[];
}

/** The folder here of a project that the export names. */
type Placing = (project: string | undefined) => string | undefined;

/** The words here stay. The later decision and the greater strength win, so a repeat adds nothing. */
async function update(session: Session, held: StoredItem, entry: Entry, place: Placing) {
  const isLater = (entry.decisions.at(-1)?.at ?? "") > (held.decisions.at(-1)?.at ?? "");
  const isStronger = entry.type === "lesson" && entry.strength > (held.strength ?? 1);
  const isMisplaced = held.project === entry.project && place(entry.project) !== held.project;
  const fields = {
    ...(isLater && { status: entry.status, decisions: entry.decisions }),
    ...(isStronger && { strength: entry.strength }),
    ...(isMisplaced && { project: place(entry.project) }),
  };
  if (ownerOf(held.brain) === undefined || Object.keys(fields).length === 0) return [];
  return editItem(await openItem(session.workspace, held), { fields });
}

export async function mergeEntry(
  session: Session,
  agent: string,
  entry: Entry,
  place: Placing,
): Promise<Merged> {
  const brain = storeOf(agent);
  const withId = async (id: string) => {
    const read = (store: ScopedStore) =>
      readItems(store.unscopedItems().where("ref", "=", `${entry.type}:${id}`));
    return (await inEachPart(session, read))[0];
  };
  // One that was promoted to a brain has kept its id. A copy for another agent needs its own.
  const namesake = await withId(entry.id);
  const isOthers = namesake && (ownerOf(namesake.brain) ?? agent) !== agent;
  const id = isOthers ? idForPath(`${brain}/${entry.id}`) : entry.id;
  const project = place(entry.project);
  const isPast = entry.type === "memory" && entry.status !== "confirmed";
  const held =
    (await withId(id)) ??
    (isPast ? undefined : await findSame(session, agent, { ...entry, project }));
  if (held) {
    const changes = await update(session, held, entry, place);
    return { outcome: changes.length > 0 ? "updated" : "unchanged", ref: held.ref, changes };
  }
  const { type, text, category, ...fields } = { category: "", title: undefined, ...entry };
  const evidence = entry.evidence.map((cited) => ({
    ...cited,
    root: place(cited.root),
    fingerprint: /^(run|step):/.test(cited.ref) ? undefined : cited.fingerprint,
  }));
  const folder = folderFor(brain, type, resolveCategory(category ?? ""));
  const stem = titleSlug(fields.title ?? titleFrom(text));
  const path = await freePath(session.workspace, folder, stem, id);
  const content = renderMarkdown({ ...fields, id, project, evidence }, text);
  requireRecordSize(content);
  return { outcome: "imported", ref: `${type}:${id}`, changes: [{ kind: "write", path, content }] };
}
