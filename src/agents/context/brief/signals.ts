import { chatterScores, likelyChatter } from "../../../content/records/chatter.js";
import type { Session } from "../../../core/access/session.js";
import type { StoredItem } from "../../../core/items/item.js";
import { useCounts } from "../../../core/items/uses.js";
import { callersPackage } from "../../../core/workspace/packages.js";
import { loadedByClient } from "./loaded.js";

/** What is known about statements besides their text, by ref. */
export interface Signals {
  chatter: Set<string>;
  /** The chance of being chatter, where there is a vector to tell it by. */
  scores: Map<string, number>;
  uses: Map<string, number>;
  /** The package that the caller works in. */
  here: string | undefined;
  /** Whether the chat has a text already, from a file that its client loads. */
  isLoaded: (text: string, wasAskedFor: boolean) => boolean;
}

export async function signalsOf(session: Session, items: StoredItem[]): Promise<Signals> {
  const loaded = await loadedByClient(session);
  return {
    chatter: await likelyChatter(session, items),
    scores: await chatterScores(session, items),
    uses: useCounts(session.workspace),
    here: await callersPackage(session),
    isLoaded: (text, wasAskedFor) => (!wasAskedFor || session.purpose === "hook") && loaded(text),
  };
}
