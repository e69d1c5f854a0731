import { judge } from "../../content/related/judge.js";
import { NEIGHBOURS } from "../../content/related/pair-features.js";
import type { Session } from "../../core/access/session.js";
import { keptIn } from "../../core/access/store-scope.js";
import type { StoredItem } from "../../core/items/item.js";
import { toStored } from "../../core/items/lookup.js";

const MOST_COMPARED = 200;

const dot = (a: Float32Array, b: Float32Array | undefined) =>
  a.reduce((sum, value, at) => sum + value * (b?.[at] ?? 0), 0);

/** The words of the active lesson that surely says the same, or else these. It loads the model, so call it outside a write. */
export async function asLearnedBefore(
  session: Session,
  run: StoredItem,
  text: string,
): Promise<string> {
  const rows = await (await session.device.itemsForChecks())
    .select(["id", "ref", "data"])
    .where("brain", "=", run.brain)
    .where("type", "=", "lesson")
    .where("status", "=", "active")
    .where(keptIn(run))
    .orderBy("at", "desc")
    .limit(MOST_COMPARED)
    .execute();
  const embedder = rows.length > 0 ? await session.workspace.embedderAtHand() : undefined;
  if (!embedder) return text;
  const { passages } = session.workspace.device.engine;
  const isStored = (await passages.model())?.id === embedder.id;
  const stored = await passages.vectorsOf(isStored ? rows.map(({ id }) => id) : []);
  const lessons = rows.map((row) => ({ ...toStored(row), vector: stored.get(row.id) }));
  const lacking = lessons.filter(({ vector }) => !vector);
  const [vector, ...made] = await embedder
    .embedPassages([text, ...lacking.map((one) => one.text)])
    .catch(() => []);
  if (!vector) return text;
  for (const [at, lesson] of lacking.entries()) lesson.vector = made[at];
  const nearest = lessons
    .sort((a, b) => dot(vector, b.vector) - dot(vector, a.vector))
    .slice(0, NEIGHBOURS);
  return (
    nearest[judge({ text, vector }, nearest, embedder.id).findIndex(({ sure }) => sure)]?.text ??
    text
  );
}
