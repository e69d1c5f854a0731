import type { Database } from "../../storage/tables.js";
import { digest } from "../../text/digest.js";
import type { StoredItem } from "../items/item.js";
import { isStatement, statedAt } from "../items/statements.js";

/** The values of `statements.pending`. */
export const Pending = { no: 0, neighbour: 1, itself: 2 } as const;

/** Forgets a statement's relations, and has those that had it as a neighbour related anew. */
export async function dropStatement(db: Database, id: number): Promise<void> {
  const dropped = db.deleteFrom("statements").where("item", "=", id).returning("ref");
  const ref = (await dropped.executeTakeFirst())?.ref;
  if (ref === undefined) return;
  const later = db.selectFrom("relations").select("newer").where("older", "=", ref);
  // Another file with the same id shares the rows that go.
  const refs = [ref, ...(await later.execute()).map(({ newer }) => newer)];
  await db
    .updateTable("statements")
    .set((eb) => ({
      pending: eb
        .case()
        .when("pending", "=", Pending.no)
        .then(eb.lit(Pending.neighbour))
        .else(eb.ref("pending"))
        .end(),
    }))
    .where("ref", "in", refs)
    .execute();
  await db.deleteFrom("relations").where("newer", "=", ref).execute();
  await db.deleteFrom("relations").where("older", "=", ref).execute();
}

/** A write only notes that relations are due. They are worked out once there is a vector. */
export async function indexStatement(db: Database, id: number, item: StoredItem, isNew: boolean) {
  if (!isStatement(item)) return;
  const { ref, title, text, subject, project, supersedes, repeats, beside, fault } = item;
  const stated = statedAt(item);
  const basis = digest(
    JSON.stringify([
      ref,
      stated,
      title,
      text,
      subject,
      project,
      supersedes,
      repeats,
      beside,
      fault?.cause,
    ]),
  );
  if (!isNew) {
    const held = db.selectFrom("statements").select("basis").where("item", "=", id);
    if ((await held.executeTakeFirst())?.basis === basis) return;
    await dropStatement(db, id);
  }
  if (fault) return;
  const row = { item: id, ref, stated, basis, pending: Pending.itself, model: "" };
  await db.insertInto("statements").values(row).execute();
}
