import type { Candidates } from "../storage/passage-index.js";
import { isCode } from "../text/code/languages.js";
import { fileSignals } from "./file-signals.js";
import { largest } from "./matches.js";
import type { Question } from "./question.js";
import { type Scored, spreadOut } from "./spread-out.js";
import type { FileWeights } from "./weights.js";

/** By item, from 0 to 1. Squares keep many weak matches from outweighing a few good ones. */
function matchesByFile(scored: Scored[], floor: number): Map<number, number> {
  const sums = new Map<number, number>();
  for (const { candidate, score } of scored) {
    sums.set(candidate.item, (sums.get(candidate.item) ?? 0) + Math.max(0, score - floor) ** 2);
  }
  const most = largest([...sums.values()], (sum) => sum) || 1;
  return new Map([...sums].map(([item, sum]) => [item, Math.sqrt(sum / most)]));
}

/**
 * The passages in folders of code, best first by their own signals on top of the shared score.
 * A folder counts as one of code if any of its code matched, so one of documents is left alone.
 */
export function rankCodeFolders(
  scored: Scored[],
  found: Candidates,
  question: Question,
  weights: FileWeights,
): Scored[] {
  const files = scored.flatMap((one) =>
    one.candidate.file ? [{ ...one, ...one.candidate.file }] : [],
  );
  const folders = new Set(files.filter(({ path }) => isCode(path)).map(({ folder }) => folder));
  const own = files.filter(({ folder }) => folders.has(folder));
  if (own.length === 0) return [];
  const signals = fileSignals(found, question);
  const lowered = own.map((one) => {
    const role = signals.aside(one.path);
    const weight = role === "docs" ? weights.docs : weights.tests;
    return { ...one, score: one.score + (role ? weight : 0) };
  });
  const matches = matchesByFile(lowered, Math.min(...own.map(({ score }) => score)));
  const raised = lowered.map(({ candidate, score, path, lead }) => ({
    candidate,
    score:
      score +
      weights.defines * signals.defines(lead) +
      weights.fileName * signals.fileName(path) +
      weights.matches * (matches.get(candidate.item) ?? 0),
  }));
  return spreadOut(raised, weights.sameFile);
}

/** Puts `reordered` into the places that its passages hold. Every place keeps its score. */
export function tradePlaces(ranked: Scored[], reordered: Scored[]): Scored[] {
  const queue = reordered.map(({ candidate }) => candidate);
  const traded = new Set(queue);
  return ranked.map(({ candidate, score }) => ({
    candidate: (traded.has(candidate) && queue.shift()) || candidate,
    score,
  }));
}
