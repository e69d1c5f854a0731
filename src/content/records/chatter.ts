import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { mayBeChatter } from "../../core/items/statements.js";
import { chatterScore, isChatter } from "../../models/classifiers/chatter.js";
import { inChunks } from "../related/relations.js";

/** By ref, the chance that each is chatter, where the default model has embedded it. Loads no model. */
export async function chatterScores({ workspace }: Session, items: StoredItem[]) {
  const texts = new Map(items.map(({ ref, text }) => [ref, text]));
  const scores = new Map<string, number>();
  for (const { db, engine } of workspace.parts) {
    const stored = db.selectFrom("statements").select(["item", "ref", "chatter"]);
    const rows = await inChunks([...texts.keys()], (some) =>
      stored.where("ref", "in", some).execute(),
    );
    // A search may have stored a vector that `relate` has yet to score.
    const unscored = rows.filter(({ chatter }) => chatter === null).map(({ item }) => item);
    const model = unscored.length > 0 ? (await engine.passages.model())?.id : undefined;
    const vectors = model ? await engine.passages.vectorsOf(unscored) : undefined;
    for (const { item, ref, chatter } of rows) {
      const vector = vectors?.get(item);
      const embedding = model && vector ? { model, vector } : undefined;
      const score = chatter ?? chatterScore(texts.get(ref) ?? "", embedding);
      if (score !== undefined) scores.set(ref, score);
    }
  }
  return scores;
}

/**
 * The refs of the memories and facts among these that are probably progress reports, passing status
 * or pleasantries. It is a guess, so it never names what a person wrote, pinned or confirmed.
 */
export async function likelyChatter(session: Session, items: StoredItem[]): Promise<Set<string>> {
  const open = items.filter(mayBeChatter);
  const scores = await chatterScores(session, open);
  const likely = open.filter(({ ref, text }) => isChatter(text, scores.get(ref)));
  return new Set(likely.map(({ ref }) => ref));
}
