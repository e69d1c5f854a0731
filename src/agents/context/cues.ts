import * as z from "zod";
import { fold } from "../../text/fold.js";
import { isStopWord } from "../../text/words/stop-words.js";

const MOST = 20;
const LONGEST = 2000;

/** What an agent has just done with a tool, by which a memory may come up. */
export const cuesField = z.strictObject({
  /** From the project's root. */
  files: z.array(z.string().max(LONGEST)).max(MOST),
  command: z.string().max(LONGEST),
  error: z.string().max(LONGEST),
});

export type Cues = z.output<typeof cuesField>;

/** An error tends to be named at the start of an output or at its end. */
export function cuesFrom(files: string[], command: string, error: string): Cues {
  const half = LONGEST / 2 - 1;
  return {
    files: [...new Set(files)].filter((path) => path.length <= LONGEST).slice(0, MOST),
    command: command.slice(0, LONGEST),
    error: error.length > LONGEST ? `${error.slice(0, half)}\n${error.slice(-half)}` : error,
  };
}

const wordSet = (words: string) => new Set(words.split(/\s+/));
/** They only start another program. */
const LAUNCHERS = wordSet("sudo env time npx bunx uvx exec bash sh zsh xargs nohup timeout");
/** Every chat runs these, or they are also plain words, so alone they name no memory. */
const COMMON =
  wordSet(`awk cat cd cp cut date diff echo export file find git go grep head ls make mkdir
  mv node open printf pwd python python3 rg rm sed set sleep sort source tail tee test touch tr tree
  true uniq wc which`);
/** Many folders have a file of such a name. */
const USUAL_FILE = /^(index|main|mod|lib|utils?|types|__init__|readme)\./i;
/** ECONNRESET, TS2345, ERR_REQUIRE_ESM or ImportError. */
const ERROR_NAME =
  /\b(?:E[A-Z]{4,}|[A-Z]{1,5}-?\d{3,}|[A-Z]{2,}(?:_[A-Z]+)+|\w{4,}(?:Error|Exception))\b/g;
const VAGUE_NAMES = wordSet("ERROR ERRORS TypeError AssertionError ValueError RuntimeError");
const ERROR_PHRASE = 3;

const plainWords = (text: string): string[] => fold(text).match(/[\p{L}\d]+/gu) ?? [];
const isTelling = (word: string) =>
  !isStopWord(word, "en") && !/^(\d+|exit|code|error|failed)$/.test(word);

/** Each program that a command line runs: with its first argument, and alone if that is telling. */
function commandPhrases(command: string): string[] {
  return command.split(/[;&|\n]+/).flatMap((part) => {
    const words: string[] = part.match(/[^\s"'()]+/g) ?? [];
    const [path = "", argument] = words.filter(
      (word) => !LAUNCHERS.has(word) && !/^(-|\w+=|\d)/.test(word) && word !== "run",
    );
    const program = path.replace(/^.*\//, "");
    if (program.length < 2) return [];
    const run = words.includes("run") ? [`${program} run ${argument}`] : [];
    return [
      ...(argument ? [`${program} ${argument}`, ...run] : []),
      ...(COMMON.has(program) ? [] : [program]),
    ];
  });
}

function errorPhrases(error: string): string[] {
  const names = (error.match(ERROR_NAME) ?? []).filter((name) => !VAGUE_NAMES.has(name));
  const words = plainWords(error);
  const runs = words.map((_, at) => words.slice(at, at + ERROR_PHRASE));
  const telling = runs.filter(
    (run) => run.length === ERROR_PHRASE && run.filter(isTelling).length > 1,
  );
  return [...names, ...telling.map((run) => run.join(" "))];
}

function filePhrases(path: string): string[] {
  const name = path.replace(/^.*\//, "");
  return /[.\p{Lu}]/u.test(name) && !USUAL_FILE.test(name)
    ? [path, name]
    : path.includes("/")
      ? [path]
      : [];
}

/** The runs of words that a memory about these files, commands or errors would hold. */
export function phrasesOf({ files, command, error }: Cues): string[] {
  const all = [...files.flatMap(filePhrases), ...commandPhrases(command), ...errorPhrases(error)];
  return [...new Set(all.map((phrase) => plainWords(phrase).join(" ")))].filter(Boolean);
}

/** How many of the phrases a text holds. */
export function phrasesIn(text: string, phrases: string[]): number {
  const spaced = ` ${plainWords(text).join(" ")} `;
  return phrases.filter((phrase) => spaced.includes(` ${phrase} `)).length;
}
