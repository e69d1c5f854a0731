import { createHash } from "node:crypto";

export const texts = async (acervo, input) =>
  (await acervo.search(input)).hits.map((hit) => hit.text);

function noise(seed, width) {
  const bytes = createHash("shake256", { outputLength: width }).update(seed).digest();
  return Float32Array.from(bytes, (byte) => byte - 127.5);
}

/** Sums a random vector for each word, on top of a part that all texts share, as real models have. */
export function wordEmbedder({ id = "words", width = 64 } = {}) {
  const known = new Map();
  const embedder = {
    id,
    width,
    queries: 0,
    passages: [],
    embed(text) {
      const sum = noise("shared", embedder.width).map((value) => value * 2);
      for (const word of text.toLowerCase().match(/\w+/g) ?? []) {
        const key = `${word} ${embedder.width}`;
        if (!known.has(key)) known.set(key, noise(word, embedder.width));
        const vector = known.get(key);
        for (let at = 0; at < sum.length; at++) sum[at] += vector[at];
      }
      const length = Math.hypot(...sum);
      return sum.map((value) => value / length);
    },
    async embedQuery(text) {
      embedder.queries++;
      return embedder.embed(text);
    },
    async embedPassages(batch) {
      embedder.passages.push(...batch);
      return batch.map(embedder.embed);
    },
  };
  return embedder;
}
