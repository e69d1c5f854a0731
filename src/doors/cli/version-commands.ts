import type { Command } from "commander";
import type { NoteVersion, Page } from "../../index.js";
import type { Cli } from "./cli.js";
import { KEEP_ORIGINALS } from "./import-questions.js";
import { withPageOptions } from "./page-options.js";
import { renderImport } from "./render/import-report.js";
import { renderChange } from "./render/items.js";
import { indent, joined, lines, more, oneLine } from "./render/layout.js";
import { style } from "./render/style.js";

type Paging = { limit?: number; cursor?: string };

function renderVersions(page: Page<NoteVersion>): string {
  if (page.total === 0) return "It has no earlier versions.";
  const versions = page.items.map(({ id, title, text, author, replacedBy }) =>
    lines(
      joined(style.cyan(id), oneLine(title), style.dim(`by ${author}, replaced by ${replacedBy}`)),
      indent(text),
    ),
  );
  return lines(versions.join("\n\n"), more(page));
}

/** The verbs by which a note or article is replaced, and its earlier text is got back. */
export function addVersionVerbs(parent: Command, cli: Cli, noun: "notes" | "articles"): void {
  parent
    .command("replace <ref> <file>")
    .description("Replace one with a newer file, and keep its text as an earlier version")
    .option("--keep-originals", KEEP_ORIGINALS)
    .action(
      cli.call(
        async (acervo, ref: string, file: string, options: { keepOriginals?: true }) => {
          const item = await acervo[noun].show(ref);
          return acervo.brain(item.brain).import(file, { ...options, versionOf: item.ref });
        },
        (report) => renderImport(report, { draft: noun === "articles" }),
      ),
    );
  withPageOptions(parent.command("versions <ref>").description("Show its earlier versions")).action(
    cli.call(
      (acervo, ref: string, options: Paging) => acervo[noun].versions(ref, options),
      renderVersions,
    ),
  );
  parent
    .command("restore <ref> <version>")
    .description("Bring an earlier version back")
    .action(
      cli.call(
        (acervo, ref: string, version: string) => acervo[noun].restore(ref, version),
        (item) => renderChange("Restored", item),
      ),
    );
  parent
    .command("remove-version <ref> <version>")
    .description("Remove an earlier version for good")
    .action(
      cli.call(
        (acervo, ref: string, version: string) => acervo[noun].removeVersion(ref, version),
        ({ id }) => `Removed the version ${id}.`,
      ),
    );
}
