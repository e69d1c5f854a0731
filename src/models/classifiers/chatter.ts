import { classifier, type Embedding } from "../classifier.js";
import { featuresOf } from "./chatter-features.js";
import weights from "./chatter-weights.json" with { type: "json" };

const chanceOf = classifier(weights, featuresOf);

/** Losing a real point costs more than showing chatter, and words alone are wrong more often. */
const LIKELY_BY_VECTOR = 0.55;
const LIKELY_BY_WORDS = 0.8;
/** The examples are a sentence or two. A longer text may hold a point among its progress. */
const LONGEST = 400;

/** The chance that a text is chatter, or undefined without a vector of the default model. */
export const chatterScore = (text: string, embedding: Embedding | undefined) =>
  embedding?.model === weights.model ? chanceOf(text, embedding) : undefined;

/** Whether a text is probably of no use to a later chat. Without a score, its words decide. */
export function isChatter(text: string, score: number | undefined): boolean {
  if (text.length > LONGEST) return false;
  return score === undefined ? chanceOf(text) >= LIKELY_BY_WORDS : score >= LIKELY_BY_VECTOR;
}
