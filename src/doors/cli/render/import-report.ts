import type { ImportReport } from "../../../index.js";
import { count, lines, oneLine } from "./layout.js";
import { skippedLines } from "./remarks.js";
import { style } from "./style.js";

const SHOWN = 20;

const listed = (all: string[]) => [
  ...all.slice(0, SHOWN).map((line) => `  ${oneLine(line)}`),
  all.length > SHOWN && style.dim(`  Add --json to list all ${all.length}.`),
];

function guessLines({ guesses = [] }: ImportReport) {
  if (guesses.length === 0) return [];
  return [
    "These only look like secrets. To keep them, import again with --keep-originals:",
    ...listed(guesses.map(({ path, line, text }) => `${path}${line ? `:${line}` : ""}  ${text}`)),
  ];
}

function similarLines({ similar = [] }: ImportReport, unit: string) {
  const headings = {
    replaced: `Replaced. \`acervo ${unit}s versions REF\` shows the earlier text:`,
    "kept-both": `Kept both. \`acervo ${unit}s replace REF FILE\` replaces one with a newer file:`,
    waiting: "Not imported. Import again with --replace or --keep-both:",
  };
  return Object.entries(headings).flatMap(([outcome, heading]) => {
    const files = similar.filter((file) => file.outcome === outcome);
    const rows = files.map(
      ({ path, ref, title, place }) => `${path} and ${ref}, "${title}" in ${place}`,
    );
    return rows.length > 0 ? [heading, ...listed(rows)] : [];
  });
}

export function renderImport(
  report: ImportReport & { format: string; unit?: string },
  { dryRun, draft }: { dryRun?: boolean | undefined; draft?: boolean | undefined },
): string {
  const { imported, updated, unchanged, skipped, attachments, redacted, brain, format } = report;
  const { unit = "note" } = report;
  const verb = dryRun ? "Would import" : "Imported";
  const next = draft
    ? `acervo articles publish --all --brain "${brain}"`
    : `acervo ${unit === "chat" ? "history " : ""}search "your question"`;
  const place = unit === "chat" ? "the chat history" : brain;
  return lines(
    `${verb} ${count(imported, unit, unit === "memory" ? "memories" : undefined)} into ${place}` +
      ` (${updated} updated, ${unchanged} unchanged, ${skipped.length} skipped).`,
    style.dim(
      `Read as: ${format}${attachments > 0 ? `, with ${count(attachments, "attachment")}` : ""}.`,
    ),
    redacted > 0 && style.yellow(`Redacted ${count(redacted, "secret")}.`),
    ...guessLines(report),
    ...similarLines(report, unit),
    ...skippedLines(skipped),
    !dryRun && imported > 0 && style.dim(`Next: ${next}`),
  );
}
