import type { ImportReport } from "../../index.js";
import type { Define } from "../cli.js";
import { count, lines, oneLine } from "../render/layout.js";
import { style } from "../render/style.js";

const SKIPPED_SHOWN = 10;

function renderImport(
  result: ImportReport & { format: string; unit?: string },
  dryRun: boolean,
): string {
  const { imported, updated, unchanged, skipped, attachments, redacted, brain, format } = result;
  const { unit = "note" } = result;
  const verb = dryRun ? "Would import" : "Imported";
  return lines(
    `${verb} ${count(imported, unit, unit === "memory" ? "memories" : undefined)} into ${brain}` +
      ` (${updated} updated, ${unchanged} unchanged, ${skipped.length} skipped).`,
    style.dim(
      `Read as: ${format}${attachments > 0 ? `, with ${count(attachments, "attachment")}` : ""}.`,
    ),
    redacted > 0 && style.yellow(`Redacted ${count(redacted, "secret")}.`),
    ...skipped
      .slice(0, SKIPPED_SHOWN)
      .map(({ path, reason }) => style.dim(oneLine(`Skipped ${path}: ${reason}`))),
    skipped.length > SKIPPED_SHOWN && style.dim("Add --json to list all that was skipped."),
    !dryRun && imported > 0 && style.dim('Next: acervo search "your question"'),
  );
}

export const importNotes: Define = (command, cli) => {
  command
    .argument("<path>", "a document, a folder, a zip or another application's export")
    .option("--into <folder>", "the folder below notes/ to put them in")
    .option("--dry-run", "say what would happen, and change nothing")
    .action(
      cli.action((path: string, options: { into?: string; dryRun?: true }) =>
        cli.withWorkspace(async (acervo) => {
          const result = await acervo.import(path, options);
          cli.output.print(result, (shown) => renderImport(shown, options.dryRun ?? false));
        }),
      ),
    );
};
