import type { Acervo, Embedder } from "../../src/index.js";
import { similarityOf } from "../../src/search/similarity.js";
import { type Corpus, timeOf } from "./corpus.js";
import { dot, passageVectors } from "./vectors.js";

const QUESTIONS = 50;
const TOP = 10;
/** The most that storing a vector changes a similarity. */
const ROUNDING = 0.01;

/** Compares searches by vector with a scan of every vector at full precision. */
export async function keptOfExact(
  search: Acervo["search"],
  corpus: Corpus,
  model: Embedder,
  size: number,
) {
  const vectorOf = await passageVectors(corpus, model, size);
  const asked = [];
  for (const query of corpus.questions(QUESTIONS)) {
    asked.push({ query, vector: await model.embedQuery(query), cosines: new Float32Array(size) });
  }
  for (let index = 0; index < size; index++) {
    const passage = vectorOf(index);
    for (const { vector, cosines } of asked) cosines[index] = dot(vector, passage);
  }
  const shares = [];
  // The filter leaves half of the passages at most, and only those with real vectors.
  for (const count of [size, Math.min(Math.floor(size / 2), corpus.messages.length)]) {
    const filter = count < size ? { before: timeOf(count) } : {};
    let kept = 0;
    for (const { query, cosines } of asked) {
      const least = cosines.slice(0, count).sort().at(-TOP) ?? 0;
      const { hits } = await search({ query, mode: "semantic", limit: 3 * TOP, ...filter });
      const indexes = hits
        .map(({ ref, similarity = 0 }) => ({ index: Number(ref.split("/").at(-1)), similarity }))
        // The scan knows only the start of a passage, so one that was found by its end takes no place.
        .filter(({ index, similarity }) => {
          const cosine = cosines[index] ?? 0;
          return cosine >= least || similarity < similarityOf(cosine, model.id) + ROUNDING;
        })
        .slice(0, TOP)
        .map(({ index }) => index);
      if (indexes.some((index) => index >= count)) throw new Error("A hit escaped the filter.");
      kept += indexes.filter((index) => (cosines[index] ?? 0) >= least).length;
    }
    shares.push(kept / (asked.length * TOP));
  }
  const [whole = 0, filtered = 0] = shares;
  return { whole, filtered };
}
