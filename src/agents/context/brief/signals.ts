import { chatterScores, likelyChatter } from "../../../content/records/chatter.js";
import type { Session } from "../../../core/access/session.js";
import type { StoredItem } from "../../../core/items/item.js";
import { useCounts } from "../../../core/items/uses.js";

/** What is known about statements besides their text, by ref. */
export interface Signals {
  chatter: Set<string>;
  /** The chance of being chatter, where there is a vector to tell it by. */
  scores: Map<string, number>;
  uses: Map<string, number>;
}

export async function signalsOf(session: Session, items: StoredItem[]): Promise<Signals> {
  return {
    chatter: await likelyChatter(session, items),
    scores: await chatterScores(session, items),
    uses: useCounts(session.workspace),
  };
}
