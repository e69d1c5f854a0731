import type { Session } from "../core/access/session.js";
import type { ItemType } from "../core/items/item.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { createEmbedder, modelState } from "../models/embeddings.js";
import { prepareMeaning } from "./meaning.js";
import { readQuestion } from "./question.js";
import { DEPTH, rank } from "./ranking.js";

/** The opening of a long text says enough about what it resembles. */
const COMPARED_LENGTH = 2000;

interface SimilarInput {
  brain: string;
  text: string;
  types: readonly ItemType[];
  /** The ref of the item that the text belongs to. */
  exclude: string;
  limit: number;
}

/** The embedder, unless using it would start a download or call an endpoint. */
async function embedderAtHand(workspace: Workspace) {
  const { embeddings } = await workspace.settings();
  const embedder = await workspace.embedder();
  if (!embeddings || !embedder) return undefined;
  const isCallersOwn = embedder.id !== createEmbedder(embeddings).id;
  return isCallersOwn || (await modelState(embeddings)).state === "ready" ? embedder : undefined;
}

/** The items in force in one brain that are most like a text, best first. */
export async function similarItems(
  { workspace, store }: Session,
  { brain, text, types, exclude, limit }: SimilarInput,
): Promise<{ ref: string; similarity?: number }[]> {
  const items = (await store.items(brain))
    .select("id")
    .where("type", "in", types)
    .where("inForce", "=", 1)
    .where("ref", "!=", exclude);
  const filter = { inForceIn: [], items };
  const query = text.slice(0, COMPARED_LENGTH);
  const embedder = await embedderAtHand(workspace);
  const prepared = embedder && (await prepareMeaning(workspace, embedder, query, filter));
  if (prepared?.failed) for (const warning of prepared.warnings) workspace.warn(warning);
  const meaning = prepared?.meaning;
  const question = { ...readQuestion(query, Date.now()), periods: [] };
  const words = question.words.map((word) => word.forms);
  const matches = await workspace.engine.passages.search(
    { filter, words, meaning, periods: [], depth: Math.max(DEPTH, limit), surroundings: 0 },
    (found) => {
      const itemOf = new Map(found.candidates.map(({ id, item }) => [id, item]));
      const seen = new Set<number | undefined>();
      return rank(found, question, meaning?.model)
        .filter(({ id }) => !seen.has(itemOf.get(id)) && seen.add(itemOf.get(id)))
        .slice(0, limit);
    },
  );
  return matches.map(({ ref, similarity }) => ({
    ref,
    ...(similarity !== undefined && { similarity }),
  }));
}
