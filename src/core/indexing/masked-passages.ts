import type { Database } from "../../storage/tables.js";
import { partMasker } from "../../text/secrets/mask.js";
import { toStored, unscopedItems } from "../items/lookup.js";

/** Masks passages of these items for a model, each within the text that it was cut from. */
export async function passageMasker(db: Database, items: number[]) {
  const rows = await unscopedItems(db)
    .select(["id", "ref", "data"])
    .where("id", "in", items)
    .execute();
  // The row of an entity's description has no text of its own.
  const maskers = new Map(rows.map((row) => [row.id, partMasker(toStored(row).text ?? "")]));
  return (item: number, text: string) => (maskers.get(item) ?? partMasker(""))(text);
}
