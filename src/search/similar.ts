import type { ItemType } from "../records/item.js";
import type { Session } from "../workspace/session.js";

export async function similarItems(
  _session: Session,
  _input: { brain: string; text: string; types: readonly ItemType[]; exclude: string; limit: number },
): Promise<{ ref: string; similarity?: number }[]> {
  return [];
}
