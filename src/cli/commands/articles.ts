import { parse } from "node:path";
import type { Command } from "commander";
import type { Article, ListInput } from "../../index.js";
import { limits } from "../../limits.js";
import type { Define } from "../cli.js";
import { defineRemove } from "../item-commands.js";
import { readText, textOrStdin } from "../read-text.js";
import { renderChange, renderItems, renderShown } from "../render/items.js";
import { count, lines } from "../render/layout.js";
import { style } from "../render/style.js";
import { oneWay, repeated, required, wholeNumber } from "../values.js";

type Optional = string | undefined;

interface Options {
  title?: string;
  text?: string;
  file?: string;
  tag?: string[];
  category?: string;
  publish?: true;
}

const EXAMPLE = 'acervo articles add "Refunds" --file refunds.md --brain handbook';

const draftNotice = ({ status, hasDraft, ref }: Article) =>
  (status === "draft" || hasDraft === true) &&
  style.yellow(`Search gets the latest draft after \`acervo articles publish ${ref}\`.`);

const renderSaved = (done: string) => (article: Article) =>
  lines(renderChange(done, article), draftNotice(article));

const withContent = (command: Command) =>
  command
    .argument("[text]", "the article in markdown, or - to read stdin")
    .option("--text <text>", "the same, as an option")
    .option("--file <path>", "read the article from a file")
    .option("--title <title>", "its title")
    .option("--tag <tag>", "a tag (repeatable)", repeated)
    .option("--publish", "publish it at once");

async function contentOf(argument: Optional, { text, file, tag, publish }: Options) {
  const given = oneWay("The text", argument, text, file);
  const read = file === undefined ? textOrStdin : readText;
  return { text: given && (await read(given, limits.noteBytes)), tags: tag, publish };
}

const add: Define = (command, cli) => {
  withContent(command.argument("[title]", "its title (default: the name of --file)"))
    .option("--category <a/b>", "the folder to keep it in")
    .action(
      cli.call(async (acervo, first: Optional, second: Optional, options: Options) => {
        const [named, written] =
          options.title !== undefined && second === undefined
            ? [undefined, first]
            : [first, second];
        const fileName =
          options.file === "-" ? undefined : options.file && parse(options.file).name;
        const title = oneWay("The title", options.title, named) ?? fileName;
        const isPiped = !process.stdin.isTTY && (options.text ?? options.file) === undefined;
        const content = await contentOf(written ?? (isPiped ? "-" : undefined), options);
        return acervo.articles.add({
          ...content,
          title: required(title, "The title", EXAMPLE),
          text: required(content.text || undefined, "The text", EXAMPLE),
          category: options.category,
        });
      }, renderSaved("Added")),
    );
};

const list: Define = (command, cli) => {
  command
    .option("--status <status>", "draft (never published) or published")
    .option("--category <a/b>", "only those in this folder or below it")
    .option("--tag <tag>", "only those with this tag (repeatable)", repeated)
    .option("--limit <n>", "how many to list (default: 50)", wholeNumber)
    .option("--cursor <cursor>", "go on from where a list ended")
    .action(
      cli.call(
        (acervo, { tag, ...rest }: ListInput & { tag?: string[] }) =>
          acervo.articles.list({ ...rest, tags: tag }),
        (page) => {
          const items = page.items.map((item) =>
            item.hasDraft ? { ...item, title: `[edited] ${item.title}` } : item,
          );
          const none = "No articles found. Write one with `acervo articles add`.";
          return renderItems({ ...page, items }, none);
        },
      ),
    );
};

const publish: Define = (command, cli) => {
  command.option("--all", "publish every draft of the knowledge base").action(
    cli.action((ref: Optional, { all }: { all?: true }) => {
      const what = oneWay<string | true>("What to publish", ref, all);
      required(what, "A ref or --all", "acervo articles publish --all");
      return cli.withWorkspace(async ({ articles }) => {
        if (ref !== undefined) {
          cli.output.print(await articles.publish(ref), renderSaved("Published"));
          return;
        }
        const published = await articles.publishAll();
        cli.output.print(published, ({ total }) => `Published ${count(total, "article")}.`);
      });
    }),
  );
};

export const articles: Define = (command, cli) => {
  add(command.command("add").description("Add an article, as a draft"), cli);
  withContent(command.command("edit <ref>").description("Change an article's draft")).action(
    cli.call(async (acervo, ref: string, text: Optional, options: Options) => {
      const content = await contentOf(text, options);
      return acervo.articles.edit(ref, { ...content, title: options.title });
    }, renderSaved("Edited")),
  );
  list(command.command("list").description("List articles, newest first"), cli);
  command
    .command("show <ref>")
    .description("Show an article as it was last saved")
    .action(
      cli.call(
        (acervo, ref: string) => acervo.articles.show(ref),
        (article) => lines(renderShown(article), draftNotice(article)),
      ),
    );
  publish(command.command("publish [ref]").description("Let search have an article's draft"), cli);
  defineRemove(
    command.command("remove").description("Remove an article for good"),
    cli,
    (acervo, ref, options) => acervo.articles.remove(ref, options),
  );
};
