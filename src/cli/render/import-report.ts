import type { ImportReport } from "../../index.js";
import { count, lines } from "./layout.js";
import { skippedLines } from "./remarks.js";
import { style } from "./style.js";

export function renderImport(
  report: ImportReport & { format: string; unit?: string },
  { dryRun, draft }: { dryRun?: boolean | undefined; draft?: boolean | undefined },
): string {
  const { imported, updated, unchanged, skipped, attachments, redacted, brain, format } = report;
  const { unit = "note" } = report;
  const verb = dryRun ? "Would import" : "Imported";
  const next = draft
    ? `acervo articles publish --all --brain "${brain}"`
    : 'acervo search "your question"';
  return lines(
    `${verb} ${count(imported, unit, unit === "memory" ? "memories" : undefined)} into ${brain}` +
      ` (${updated} updated, ${unchanged} unchanged, ${skipped.length} skipped).`,
    style.dim(
      `Read as: ${format}${attachments > 0 ? `, with ${count(attachments, "attachment")}` : ""}.`,
    ),
    redacted > 0 && style.yellow(`Redacted ${count(redacted, "secret")}.`),
    ...skippedLines(skipped),
    !dryRun && imported > 0 && style.dim(`Next: ${next}`),
  );
}
