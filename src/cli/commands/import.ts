import type { CrawlOptions } from "../../index.js";
import type { Define } from "../cli.js";
import { sourceOf, withCrawlOptions } from "../crawl-options.js";
import { renderImport } from "../render/import-report.js";
import { required } from "../values.js";

export const importNotes: Define = (command, cli) => {
  command
    .argument("[path]", "a document, a folder, a zip or another application's export")
    .option("--into <folder>", "the folder below notes/ or articles/ to put them in")
    .option("--dry-run", "say what would happen, and change nothing");
  withCrawlOptions(command).action(
    cli.action((path: string | undefined, given: CrawlOptions & { crawl?: string }) => {
      const { crawl, ...options } = given;
      const source = sourceOf(path, given, "acervo import ./notes");
      const example = "acervo import --brain handbook --crawl https://example.com/docs/";
      return cli.withWorkspace(async (acervo) => {
        const report = await (crawl === undefined
          ? acervo.import(source, options)
          : acervo.kb.crawl(required(cli.brain, "The knowledge base", example), source, options));
        cli.output.print(report, (shown) => renderImport(shown, options));
      });
    }),
  );
};
