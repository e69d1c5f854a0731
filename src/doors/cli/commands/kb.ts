import type { Command } from "commander";
import type { KnowledgeBase, KnowledgeBaseInput, Page } from "../../../index.js";
import { defineDelete, PERSONAL, withBrainOptions } from "../brain-options.js";
import type { Define } from "../cli.js";
import { sourceOf, withCrawlOptions } from "../crawl-options.js";
import { type ImportFlags, importAsking, withChoiceOptions } from "../import-questions.js";
import { renderImport } from "../render/import-report.js";
import { count, fields, lines, oneLine, table } from "../render/layout.js";
import { style } from "../render/style.js";
import { oneWay, required } from "../values.js";

const holdings = ({ articles, drafts }: KnowledgeBase) =>
  count(articles, "article") + (drafts > 0 ? `, ${drafts} to publish` : "");

const renderBase = (base: KnowledgeBase) =>
  lines(
    style.bold(base.name),
    fields({
      description: oneLine(base.description),
      holds: holdings(base),
      recall: base.recall,
      publishes: base.publishOnSave ? "on save" : "when told to",
      folder: base.path,
    }),
  );

function renderBases({ items }: Page<KnowledgeBase>): string {
  if (items.length === 0) return "No knowledge bases yet. Make one with `acervo kb create NAME`.";
  return table(
    items.map((base) => [
      style.cyan(base.name),
      holdings(base),
      style.dim(`recall ${base.recall}`),
      oneLine(base.description),
    ]),
  );
}

function withSettings(command: Command): Command {
  return withBrainOptions(command, "always (in every search, as it starts), normal, or never")
    .option("--publish-on-save", "publish an article whenever it is saved")
    .option("--no-publish-on-save", "keep edits as drafts until they are published");
}

const defineImport: Define = (command, cli) => {
  withCrawlOptions(withChoiceOptions(command))
    .argument("[name]", "the knowledge base (or --brain)")
    .argument("[path]", "anything that `acervo import` reads")
    .option("--into <folder>", "the folder below articles/ to put them in")
    .option("--draft", "leave them unpublished")
    .option("--dry-run", "say what would happen, and change nothing")
    .action(
      cli.action((first: string | undefined, second: string | undefined, given: ImportFlags) => {
        const { crawl, ...options } = given;
        const isPath = cli.brain !== undefined && second === undefined && crawl === undefined;
        const named = oneWay("The knowledge base", cli.brain, isPath ? undefined : first);
        const example = "acervo kb import handbook ./docs";
        const name = required(named, "The knowledge base", example);
        const source = sourceOf(isPath ? first : second, given, example);
        return cli.withWorkspace(async ({ kb }) => {
          const report = await importAsking(cli, options, (chosen) =>
            (crawl === undefined ? kb.import : kb.crawl)(name, source, chosen),
          );
          cli.output.print(report, (shown) => renderImport(shown, options));
        });
      }),
    );
};

export const kb: Define = (command, cli) => {
  for (const [verb, summary, done] of [
    ["create", "Create a knowledge base", "Created."],
    ["edit", "Change a knowledge base's settings", "Edited."],
  ] as const) {
    const setting = withSettings(command.command(`${verb} <name>`).description(summary));
    if (verb === "create") setting.option("--personal", PERSONAL);
    setting.action(
      cli.call(
        (acervo, name: string, settings: KnowledgeBaseInput) => acervo.kb[verb](name, settings),
        (base) => `${done}\n\n${renderBase(base)}`,
      ),
    );
  }
  command
    .command("list")
    .description("List knowledge bases")
    .action(cli.call((acervo) => acervo.kb.list(), renderBases));
  command
    .command("show <name>")
    .description("Show a knowledge base")
    .action(cli.call((acervo, name: string) => acervo.kb.show(name), renderBase));
  defineImport(command.command("import").description("Import files or a website as articles"), cli);
  defineDelete(
    command
      .command("delete <name>")
      .description("Delete a knowledge base and its articles for good"),
    cli,
    (acervo) => acervo.kb,
    ({ name, articles, stored }: KnowledgeBase) =>
      `the knowledge base "${name}" and all that it holds (${count(stored, "entry", "entries")}, with ${count(articles, "article")})`,
  );
};
