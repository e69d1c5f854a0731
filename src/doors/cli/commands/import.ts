import type { Define } from "../cli.js";
import { sourceOf, withCrawlOptions } from "../crawl-options.js";
import { type ImportFlags, importAsking, withChoiceOptions } from "../import-questions.js";
import { renderImport } from "../render/import-report.js";
import { required } from "../values.js";

export const importNotes: Define = (command, cli) => {
  command
    .argument("[path]", "a document, a folder, a zip or another application's export")
    .option("--into <folder>", "the folder below notes/ or articles/ to put them in")
    .option("--dry-run", "say what would happen, and change nothing");
  withCrawlOptions(withChoiceOptions(command)).action(
    cli.action((path: string | undefined, given: ImportFlags) => {
      const { crawl, ...options } = given;
      const source = sourceOf(path, given, "acervo import ./notes");
      const example = "acervo import --brain handbook --crawl https://example.com/docs/";
      return cli.withWorkspace(async (acervo) => {
        const report = await importAsking(cli, options, (chosen) =>
          crawl === undefined
            ? acervo.import(source, chosen)
            : acervo.kb.crawl(required(cli.brain, "The knowledge base", example), source, chosen),
        );
        cli.output.print(report, (shown) => renderImport(shown, options));
      });
    }),
  );
};
