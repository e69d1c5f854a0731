import type { Transaction } from "../../storage/engine.js";
import { isNamedAsCopy } from "../formats/copy-names.js";
import type { StoredItem } from "../items/item.js";
import { idForPath } from "../items/refs.js";

// Of files that declare one id, one keeps it and the others go by their paths. Those in the same
// brain as another are copies of it. The outcome does not depend on the order of indexing.

/** A conversation's id is chosen by its caller, and is unique only within a brain. */
export const claimOf = ({ type, brain, ref }: StoredItem) =>
  type === "conversation" ? `${brain}/${ref}` : ref;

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
  return rows.map(({ data, ...row }) => ({ ...row, item: JSON.parse(data) as StoredItem }));
}

function originalAmong(ranked: StoredItem[], item: StoredItem): string | undefined {
  const first = ranked.find(({ brain }) => brain === item.brain);
  return first === item ? undefined : first?.path;
}

/** The path of the file that this item's is a copy of, if the index has one. */
export async function originalOf(tx: Transaction, item: StoredItem): Promise<string | undefined> {
  const rows = await claimants(tx, claimOf(item));
  const others = rows.map((row) => row.item).filter(({ path }) => path !== item.path);
  return originalAmong([item, ...others].sort(originalFirst), item);
}

/** What indexing a file or dropping one did to those that share its id. */
export interface IdClashes {
  warnings: string[];
  /** Files that have become copies or have ceased to be, and must be read again. */
  outdated: Set<string>;
}

export async function settleClaim(tx: Transaction, claim: string, clashes: IdClashes) {
  const rows = (await claimants(tx, claim)).sort((a, b) => originalFirst(a.item, b.item));
  const items = rows.map((row) => row.item);
  for (const [place, { id, clash, item }] of rows.entries()) {
    if (originalAmong(items, item) !== item.fault?.original) clashes.outdated.add(item.path);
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
