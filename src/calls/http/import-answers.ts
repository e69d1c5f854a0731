import type { ImportReport, SimilarFile } from "../../index.js";

// What a caller needs to put an import's questions to a person, and to repeat it with the answers.

const MOST_REFS = 100;

export const waitingIn = ({ similar = [] }: ImportReport) =>
  similar.filter(({ outcome }) => outcome === "waiting");

/** The options with which to repeat an import, so that it replaces these notes and no others. */
export function answersTo(waiting: SimilarFile[], refs: string[]) {
  // The refs travel in an address, which has no room for those of a large folder.
  const isLong = refs.length > MOST_REFS && refs.length === waiting.length;
  return isLong
    ? { onSimilar: "replace" as const }
    : { onSimilar: "keep-both" as const, replace: refs };
}

/** One report for an import that asked, and for its repeat with the answers. */
export function withAnswers<Report extends ImportReport>(asked: Report, answered: Report): Report {
  const sum = (key: "imported" | "updated" | "attachments" | "redacted") =>
    asked[key] + answered[key];
  return {
    ...answered,
    imported: sum("imported"),
    updated: sum("updated"),
    attachments: sum("attachments"),
    redacted: sum("redacted"),
    unchanged: Math.max(0, answered.unchanged - asked.imported),
    warnings: [...new Set([...asked.warnings, ...answered.warnings])],
  };
}
