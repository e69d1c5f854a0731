import { itemOf } from "../../src/core/items/lookup.js";
import { idOf } from "../../src/core/items/refs.js";
import type { Embedder, SearchMode } from "../../src/index.js";
import { readQuestion } from "../../src/search/question.js";
import { DEPTH, wantedFor } from "../../src/search/ranking.js";
import type { Answer, Query } from "./case.js";
import type { CaseWorkspace } from "./case-workspace.js";
import type { Scoreboard } from "./scoreboard.js";
import type { Variant } from "./variants.js";

/** Enough hits to hold five distinct conversations, or ten distinct documents. */
const HITS = 50;

/** The product's figures, through the public SDK with its default settings but for the mode. */
export async function scoreMode(
  workspace: CaseWorkspace,
  queries: Query[],
  board: Scoreboard,
  method: string,
  mode: SearchMode = "hybrid",
) {
  for (const query of queries) {
    const request = { query: query.text, now: query.askedAt, limit: HITS, mode };
    const { hits, warnings } = await workspace.acervo.search(request);
    if (warnings.length > 0) throw new Error(`A search was not whole. ${warnings.join(" ")}`);
    const answers = hits.map((hit) => workspace.answerOf(hit));
    board.add(method, query, answers);
  }
}

/** The SDK offers no other ranking, so these read the same index directly. */
export async function scoreVariants(
  workspace: CaseWorkspace,
  queries: Query[],
  board: Scoreboard,
  { variants, embedder }: { variants: Variant[]; embedder: Embedder },
) {
  const engine = workspace.openEngine();
  await engine.drift("usual");
  const known = new Map<number, Answer>();
  for (const query of queries) {
    const text = query.text.trim();
    const question = readQuestion(text, query.askedAt ? Date.parse(query.askedAt) : Date.now());
    const meaning = { model: embedder.id, vector: await embedder.embedQuery(text) };
    const filter = { inForceIn: ["default"] };
    let orders: number[][] = [];
    const fresh = await engine.passages.search(
      { ...wantedFor(question), filter, meaning, depth: DEPTH },
      (found) => {
        orders = variants.map(({ order }) => order(found, question, embedder.id).slice(0, HITS));
        return [...new Set(orders.flat())].filter((id) => !known.has(id)).map((id) => ({ id }));
      },
    );
    for (const passage of fresh) {
      const { id, message } = passage;
      const ref = message === null ? passage.ref : `msg:${idOf(passage.ref)}/${message}`;
      known.set(id, workspace.answerOf({ ref, title: itemOf(passage).title }));
    }
    for (const [at, { name }] of variants.entries()) {
      board.add(name, query, orders[at]?.flatMap((id) => known.get(id) ?? []) ?? []);
    }
  }
  await engine.close();
}
