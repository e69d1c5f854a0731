import type { Candidate } from "../storage/passage-index.js";
import { textTerms } from "../text/words/terms.js";
import type { Question } from "./question.js";

/** The first person that a question names is most often its subject. */
const NAMED = { first: 1, later: 0.7, onlyMentioned: 0.3 };

/** As the importers, the model providers and the agent frameworks call a model that speaks. */
const ASSISTANT = /^(?:assistant|subagent|summary|agent|ai|bot|model)$/i;

export const isAssistant = (speaker: string | undefined) => ASSISTANT.test(speaker ?? "");

export const isUser = (speaker: string) =>
  !isAssistant(speaker) && !/^(system|developer|tool|function)$/i.test(speaker);

interface NamedSpeakers {
  /** The words of the query that name a speaker, as bits like a candidate's `held`. */
  words: number;
  /** From 0 to 1. A passage that has no speaker counts as said by the people it names. */
  shareOf(candidate: Candidate): number;
}

export function namedSpeakers(candidates: Candidate[], question: Question): NamedSpeakers {
  const names = new Map<string, number>();
  let words = 0;
  for (const { speaker } of candidates) {
    if (speaker === undefined || names.has(speaker)) continue;
    const { terms } = textTerms(speaker);
    let bits = 0;
    for (const [at, { forms }] of question.words.slice(0, 32).entries()) {
      if (forms.some((form) => terms.includes(form))) bits |= 1 << at;
    }
    names.set(speaker, bits);
    words |= bits;
  }
  const firstWord = words & -words;
  return {
    words,
    shareOf({ speaker, held }) {
      const named = speaker === undefined ? held & words : (names.get(speaker) ?? 0);
      if (named) return named & firstWord ? NAMED.first : NAMED.later;
      return held & words ? NAMED.onlyMentioned : 0;
    },
  };
}
