import { redact } from "../../text/secrets/secrets.js";
import { shown } from "./import-options.js";
import type { Guess } from "./import-report.js";

const BEFORE = 60;
const LENGTH = 160;

/** The lines of a text in which redaction only guesses, without the values that it takes out. */
export function guessesIn(path: string, text: string): Guess[] {
  const linesOf = (keepGuesses: boolean) =>
    redact(text, { keepGuesses, keepLines: true }).text.split("\n");
  const originals = linesOf(true);
  return linesOf(false).flatMap((line, index) => {
    const original = originals[index] ?? "";
    if (line === original || line.trim() === "") return [];
    let start = 0;
    while (line[start] === original[start]) start++;
    const from = Math.max(0, start - BEFORE);
    return { path: shown(path), line: index + 1, text: line.slice(from, from + LENGTH).trim() };
  });
}
