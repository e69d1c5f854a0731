interface Linear {
  bias: number;
  features: Record<string, number>;
}

/** What `scripts/train-classifier.js` writes: two logistic regressions. */
export interface Weights {
  /** The id of the embedding model that `withVector` was fitted to. */
  model: string;
  /** `vector` holds a signed byte for each dimension, in base64, in units of `scale`. */
  withVector: Linear & { vector: string; scale: number };
  wordsAlone: Linear;
}

export interface Embedding {
  /** The embedder's id. */
  model: string;
  vector: ArrayLike<number>;
}

/** The chance, from 0 to 1, that a text is of a class. Another model's vector is ignored. */
export type Classifier = (text: string, embedding?: Embedding) => number;

/** `featuresOf` names the lexical features that a text has, as it did in training. */
export function classifier(weights: Weights, featuresOf: (text: string) => string[]): Classifier {
  const { model, withVector, wordsAlone } = weights;
  const direction = Int8Array.from(Buffer.from(withVector.vector, "base64"));
  return (text, embedding) => {
    const vector = embedding?.model === model ? embedding.vector : undefined;
    const fits = vector?.length === direction.length;
    const { bias, features } = fits ? withVector : wordsAlone;
    let logit = bias;
    for (const name of new Set(featuresOf(text))) {
      if (Object.hasOwn(features, name)) logit += features[name] ?? 0;
    }
    if (fits) {
      const dot = direction.reduce((sum, weight, at) => sum + weight * (vector[at] ?? 0), 0);
      logit += dot * withVector.scale;
    }
    return 1 / (1 + Math.exp(-logit));
  };
}
