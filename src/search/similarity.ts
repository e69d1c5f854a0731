import { DEFAULT_MODEL } from "../models/embeddings.js";

/**
 * The cosines that count as no likeness and as full likeness. With the default model, unrelated
 * text lies from 0.5 to 0.56, and 95 of 100 passages that answer a question lie above 0.64. A query
 * of one word can match at 0.57, so the floor stays low.
 */
const DEFAULT_MODEL_BAND = { none: 0.5, full: 0.85 };
const PLAIN_BAND = { none: 0, full: 1 };

/** A cosine as users see it, from 0 to 1. At 0, a passage is not found by meaning. */
export function similarityOf(cosine: number, model: string): number {
  const { none, full } = model.startsWith(DEFAULT_MODEL) ? DEFAULT_MODEL_BAND : PLAIN_BAND;
  const share = Math.min(1, Math.max(0, (cosine - none) / (full - none)));
  return Math.round(share * 1000) / 1000;
}
