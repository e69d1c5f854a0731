import type { Command } from "commander";
import { answersTo, waitingIn, withAnswers } from "../../calls/http/import-answers.js";
import type { CrawlOptions, ImportOptions, ImportReport, SimilarFile } from "../../index.js";
import type { Cli } from "./cli.js";
import { harmless } from "./output.js";
import { oneWay, repeated } from "./values.js";

interface ChoiceFlags {
  replace?: true;
  keepBoth?: true;
  keepOriginals?: true;
  keepOriginal?: string[];
  dryRun?: boolean | undefined;
}

type Choices = Pick<ImportOptions, "onSimilar" | "replace" | "keepOriginals">;

export type ImportFlags = Omit<CrawlOptions, keyof Choices> & ChoiceFlags & { crawl?: string };

export const KEEP_ORIGINALS = "keep values that only look like secrets";

export const withChoiceOptions = (command: Command) =>
  command
    .option(
      "--encoding <name>",
      "read text files in this encoding, such as shift_jis, without guessing",
    )
    .option("--replace", "let a file that may be a newer version replace its note")
    .option("--keep-both", "keep such a file beside the note, without asking")
    .option("--keep-originals", KEEP_ORIGINALS)
    .option("--keep-original <file>", "the same for one listed file (repeatable)", repeated);

/** The refs to replace. Undefined if the person left without answering. */
async function askAbout(files: SimilarFile[]): Promise<string[] | undefined> {
  const { select } = await import("@clack/prompts");
  const refs: string[] = [];
  for (const [index, { path, ref, title, place, author, edited }] of files.entries()) {
    const rest = files.slice(index);
    const about = `by ${author.replace(/^\w+:/, "")}${edited ? ", edited here" : ""}`;
    const answer = await select({
      message: harmless(`${path} may be a newer version of "${title}" in ${place} (${about}).`),
      options: [
        { value: "keep", label: "Keep both" },
        { value: "replace", label: "Replace", hint: "its text is kept as an earlier version" },
        ...(rest.length > 1
          ? [
              { value: "keep all", label: `Keep both, for all ${rest.length}` },
              { value: "replace all", label: `Replace all ${rest.length}` },
            ]
          : []),
      ],
    });
    if (typeof answer !== "string") return undefined;
    if (answer === "keep all") break;
    if (answer === "replace all") return [...refs, ...rest.map((file) => file.ref)];
    if (answer === "replace") refs.push(ref);
  }
  return refs;
}

/** Runs an import. At a terminal, it asks about each file that may be a newer version of a note. */
export async function importAsking<Flags extends ChoiceFlags, Report extends ImportReport>(
  cli: Cli,
  { replace, keepBoth, keepOriginals, keepOriginal, ...options }: Flags,
  run: (options: Omit<Flags, Exclude<keyof ChoiceFlags, "dryRun">> & Choices) => Promise<Report>,
): Promise<Report> {
  const given = oneWay<"replace" | "keep-both">(
    "What to do with a newer version",
    replace && "replace",
    keepBoth && "keep-both",
  );
  const asks = given === undefined && cli.interactive && !options.dryRun;
  const rest = { ...options, keepOriginals: keepOriginals ?? keepOriginal };
  const report = await run({ ...rest, onSimilar: asks ? "ask" : given });
  const waiting = asks ? waitingIn(report) : [];
  const refs = waiting.length > 0 && (await askAbout(waiting));
  if (!refs) return report;
  return withAnswers(report, await run({ ...rest, ...answersTo(waiting, refs) }));
}
