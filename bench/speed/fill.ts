import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import type { Embedder } from "../../src/index.js";
import type { Build } from "./builds.js";
import { type Corpus, embeddedText } from "./corpus.js";
import { storeAt } from "./places.js";
import { passageVectors, realVectors } from "./vectors.js";

export const MESSAGES_PER_CONVERSATION = 100;

const keyOf = (text: string) => createHash("md5").update(text).digest("base64");

/** Passes for the real model, and answers from the vectors made ahead of time. */
export async function standIn(corpus: Corpus, model: Embedder, size: number): Promise<Embedder> {
  const vectorOf = await passageVectors(corpus, model, size);
  const indexes = new Map<string, number>();
  for (let index = size - 1; index >= 0; index--) {
    indexes.set(keyOf(embeddedText(corpus.passage(index))), index);
  }
  return {
    id: model.id,
    embedQuery: (text) => model.embedQuery(text),
    async embedPassages(texts) {
      const known = texts.map((text) => indexes.get(keyOf(text)));
      // Storing changes a few texts, as when it redacts something that looks like a secret.
      const changed = texts.filter((_, place) => known[place] === undefined);
      const made = changed.length > 0 ? await realVectors(model, changed) : [];
      return known.flatMap((index) => (index === undefined ? made.splice(0, 1) : vectorOf(index)));
    },
  };
}

/** A workspace of `size` passages with their vectors. An interrupted fill goes on where it ended. */
export async function filledWorkspace(
  { name, open }: Build,
  corpus: Corpus,
  model: Embedder,
  size: number,
) {
  const dir = storeAt(`${name}-${size}`);
  const marker = `${dir}.filled`;
  const filled = existsSync(marker) && existsSync(dir);
  const acervo = await open({ dir, embedder: { ...model, close: undefined } });
  try {
    const stored = filled ? size : (await acervo.status()).index.passages;
    for (let from = stored; from < size; from += MESSAGES_PER_CONVERSATION) {
      const count = Math.min(MESSAGES_PER_CONVERSATION, size - from);
      await acervo.conversations.add(corpus.conversation(from, count));
    }
    // An index that a new version has rebuilt needs its vectors again.
    if ((await acervo.status()).index.pending === 0) return dir;
  } finally {
    await acervo.close();
  }
  const embedding = await open({ dir, embedder: await standIn(corpus, model, size) });
  const { pending, warnings } = await embedding.sync().finally(() => embedding.close());
  if (pending > 0) throw new Error(`${pending} passages have no vector. ${warnings.join(" ")}`);
  writeFileSync(marker, "");
  return dir;
}
