import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "../../storage/engine.js";
import { ownerOf } from "../../storage/layout.js";
import { isCopyName, isNamedAsCopy, withoutConflictMarks } from "../formats/copy-names.js";
import { asCopyOf, asDisputed } from "../formats/faults.js";
import type { ParsedItem, StoredItem } from "../items/item.js";
import { idForPath } from "../items/refs.js";
import { disputeByCopy, disputeByReplaced, standsByFile } from "./disputes.js";

// Of files that declare one id, one keeps it and the others go by their paths. Those in the same
// brain as another, or in a copy of that brain's folder, are copies of it. The outcome does not
// depend on the order of indexing.

/** A conversation's id is chosen by its caller, and is unique only within a brain. */
export const claimOf = ({ type, brain, ref }: StoredItem) =>
  type === "conversation" ? `${withoutConflictMarks(brain)}/${ref}` : ref;

/** A copy's name says so, or is usually the longer. */
const originalFirst = (a: StoredItem, b: StoredItem) =>
  Number(isNamedAsCopy(a)) - Number(isNamedAsCopy(b)) ||
  a.path.length - b.path.length ||
  (a.path < b.path ? -1 : 1);

async function claimants(tx: Transaction, claim: string) {
  const rows = await tx.db
    .selectFrom("items")
    .select(["id", "clash", "data"])
    .where("claim", "=", claim)
    .execute();
  const read = rows.map(({ data, ...row }) => ({ ...row, item: JSON.parse(data) as StoredItem }));
  return read.sort((a, b) => originalFirst(a.item, b.item));
}

const itemsOf = async (tx: Transaction, claim: string) =>
  (await claimants(tx, claim)).map(({ item }) => item);

function originalAmong(ranked: StoredItem[], item: StoredItem): string | undefined {
  const first = ranked.find(({ brain }) => brain === item.brain || isCopyName(item.brain, brain));
  return first === item ? undefined : first?.path;
}

const isClaim = (ref: string) => /^(memory|fact):/.test(ref);

async function disputeOf(tx: Transaction, ranked: StoredItem[], item: StoredItem) {
  if (!standsByFile(item) || ownerOf(item.brain) !== undefined) return undefined;
  const copies = ranked.filter((other) => originalAmong(ranked, other) === item.path);
  const [byCopy] = copies.flatMap((copy) => disputeByCopy(item, copy) ?? []);
  const { supersedes } = item;
  if (byCopy || !supersedes || supersedes === item.ref || !isClaim(item.ref)) return byCopy;
  const old = (await itemsOf(tx, supersedes)).find(({ brain }) => brain === item.brain);
  return old && disputeByReplaced(item, old);
}

/** The item as the other files in the index leave it: a copy of one, or contradicted by one. */
export async function amongOthers(tx: Transaction, parsed: ParsedItem): Promise<ParsedItem> {
  const { item } = parsed;
  const others = await itemsOf(tx, claimOf(item));
  const ranked = [item, ...others.filter(({ path }) => path !== item.path)].sort(originalFirst);
  const original = originalAmong(ranked, item);
  return original
    ? asCopyOf(parsed, original)
    : asDisputed(parsed, await disputeOf(tx, ranked, item));
}

/** The ids of the records that say that they supersede this one. */
async function successorsOf(tx: Transaction, ref: string): Promise<string[]> {
  const rows = await tx.db
    .selectFrom("links")
    .innerJoin("items", "items.id", "links.item")
    .select("items.claim")
    .where("links.target", "=", ref)
    .where("links.kind", "=", "supersedes")
    .execute();
  return rows.map(({ claim }) => claim);
}

/** Finds those of the files with one id that no longer read as the others leave them. */
async function findOutdated(tx: Transaction, ranked: StoredItem[], { outdated }: IdClashes) {
  for (const item of ranked) {
    const original = originalAmong(ranked, item);
    const dispute = original ? undefined : await disputeOf(tx, ranked, item);
    if (original !== item.fault?.original || !isDeepStrictEqual(dispute, item.dispute))
      outdated.add(item.path);
  }
}

/** What indexing a file or dropping one did to those that share its id. */
export interface IdClashes {
  warnings: string[];
  /** Files that have become copies or disputed, or have ceased to be, and must be read again. */
  outdated: Set<string>;
}

export async function settleClaim(tx: Transaction, claim: string, clashes: IdClashes) {
  const rows = await claimants(tx, claim);
  const items = rows.map((row) => row.item);
  await findOutdated(tx, items, clashes);
  for (const successor of isClaim(claim) ? await successorsOf(tx, claim) : []) {
    await findOutdated(tx, await itemsOf(tx, successor), clashes);
  }
  for (const [place, { id, clash, item }] of rows.entries()) {
    if (place === 0 && !clash) continue;
    const ref = place === 0 ? item.ref : `${item.type}:${idForPath(item.path)}`;
    await tx.db
      .updateTable("items")
      .set({ ref, clash: Number(place > 0) })
      .where("id", "=", id)
      .execute();
  }
  return rows.length > 1
    ? `${items.map(({ path }) => path).join(" and ")} share one id.`
    : undefined;
}
