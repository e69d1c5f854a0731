import type { Workspace } from "../../core/workspace/workspace.js";
import { classifier } from "../../models/classifier.js";
import { featuresOf } from "../../models/classifiers/lasting-features.js";
import weights from "../../models/classifiers/lasting-weights.json" with { type: "json" };
import { fold } from "../../text/fold.js";
import { typedLines } from "./typed-text.js";

const LONGEST = 300;
/** A prompt with more is a pasted guide. */
const MOST_IN_PROMPT = 6;
/** The chance from which a sentence is kept. Words alone are seldom as sure, and a higher bar only loses rules. */
const LIKELY = { withVector: 0.75, wordsAlone: 0.5 };
/** Below this by its words alone, a sentence is not worth loading the model for. */
const CONCEIVABLE = 0.04;
/** "No." and "Always." say nothing alone. */
const FRAGMENT_WORDS = 2;

const SENTENCE_END = /(?<=[.!?…])(?<!\b(?:e\.g|i\.e|vs|p\. ?ej|p|approx|dr|mrs?|sra?)\.)\s+/i;
const BULLET = /^\s*([-*•]|\d+[.)])\s+/;
/** It points back at the sentence before it. */
const LEANS =
  /^((and|but|so|y|pero) )?(it|its|that|thats|they|them|those|because|otherwise|eso|porque|si no)\b|\b(do (it|that|this)|that way|like (that|this)|(use|touch|change|edit|run) (it|them|that|those)|(hagas|hacer) eso|hazlo|asi)\b/;
const LONG_QUOTE = /["“«][^"”»]{40,}["”»]/;

const chanceOf = classifier(weights, featuresOf);
const wordsIn = (text: string) => text.split(/\s+/).length;
const leans = (text: string) => LEANS.test(fold(text).replace(/['’]/g, ""));
const isQuestion = (text: string) => /\?[\s)"!]*$|¿/.test(text);

/** A line's sentences, each fragment joined to a neighbour. */
function sentencesOf(line: string): string[] {
  const sentences: string[] = [];
  for (const part of line.replace(BULLET, "").trim().split(SENTENCE_END)) {
    const last = sentences.at(-1);
    const isFragment = last && Math.min(wordsIn(last), wordsIn(part)) <= FRAGMENT_WORDS;
    if (isFragment && !isQuestion(last) && !isQuestion(part))
      sentences.splice(-1, 1, `${last} ${part}`);
    else sentences.push(part);
  }
  return sentences;
}

const isAssertion = (sentence: string) =>
  sentence.length <= LONGEST && !isQuestion(sentence) && !LONG_QUOTE.test(sentence);

const mayBeStatement = (sentence: string) =>
  wordsIn(sentence) > FRAGMENT_WORDS && chanceOf(sentence) >= CONCEIVABLE;

/** The lasting sentences of a line, each with the one before it if it points back at that. */
function standingAlone(sentences: string[], lasting: Set<string>): string[] {
  const kept: string[] = [];
  for (const [at, sentence] of sentences.entries()) {
    if (!lasting.has(sentence)) continue;
    const before = sentences[at - 1];
    if (!leans(sentence)) kept.push(sentence);
    else if (before === undefined) {
      // "Never do that again" is about something that the agent did.
      if (wordsIn(sentence) > 3 * FRAGMENT_WORDS) kept.push(sentence);
    } else {
      const joins = kept.at(-1)?.endsWith(before) ?? false;
      const whole = `${joins ? kept.at(-1) : before} ${sentence}`;
      if (whole.length > LONGEST) kept.push(sentence);
      else kept.splice(joins ? -1 : kept.length, 1, whole);
    }
  }
  return kept;
}

/** The rules, decisions, preferences and corrections that the prompts state, word for word. */
export async function statementsIn(
  workspace: Workspace,
  prompts: string[],
  alsoLasts = (_: string) => false,
): Promise<string[]> {
  const typed = prompts.map((prompt) => typedLines(prompt).map(sentencesOf));
  const assertions = [...new Set(typed.flat(2))].filter(isAssertion);
  const candidates = assertions.filter(mayBeStatement);
  const model = candidates.length > 0 ? await workspace.embedderAtHand() : undefined;
  const vectors = model?.id === weights.model ? await model.embedPassages(candidates) : [];
  const lasting = new Set(
    candidates.filter((sentence, at) => {
      const vector = vectors[at];
      if (!vector) return chanceOf(sentence) >= LIKELY.wordsAlone;
      return chanceOf(sentence, { model: weights.model, vector }) >= LIKELY.withVector;
    }),
  );
  for (const sentence of assertions.filter(alsoLasts)) lasting.add(sentence);
  return typed.flatMap((lines) => {
    const stated = lines.flatMap((sentences) => standingAlone(sentences, lasting));
    return stated.length > MOST_IN_PROMPT ? [] : stated;
  });
}

export const kindOf = (statement: string) =>
  featuresOf(statement).includes("preference") ? "preference" : "observation";
