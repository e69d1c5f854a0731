import type { Article, ListInput } from "../../../index.js";
import type { Define } from "../cli.js";
import {
  type DocumentOptions,
  documentFields,
  newDocumentFields,
  withDocumentOptions,
  withNewDocumentOptions,
} from "../document-options.js";
import { defineRemove } from "../item-commands.js";
import { withPageOptions } from "../page-options.js";
import { renderChange, renderItems, renderShown } from "../render/items.js";
import { count, lines } from "../render/layout.js";
import { style } from "../render/style.js";
import { oneWay, repeated, required } from "../values.js";
import { addVersionVerbs } from "../version-commands.js";

type Optional = string | undefined;

const EXAMPLE = 'acervo articles add "Refunds" --file refunds.md --brain handbook';

const draftNotice = ({ status, hasDraft, ref }: Article) =>
  (status === "draft" || hasDraft === true) &&
  style.yellow(`Search gets the latest draft after \`acervo articles publish ${ref}\`.`);

const renderSaved = (done: string) => (article: Article) =>
  lines(renderChange(done, article), draftNotice(article));

const PUBLISH = "publish it at once";

const list: Define = (command, cli) => {
  withPageOptions(
    command
      .option("--status <status>", "draft (never published) or published")
      .option("--category <a/b>", "only those in this folder or below it")
      .option("--tag <tag>", "only those with this tag (repeatable)", repeated),
  ).action(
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
      return cli.withWorkspace(async (acervo) => {
        const { articles } = acervo;
        if (ref !== undefined) {
          const seen = cli.seen(acervo, [ref]);
          cli.output.print(await articles.publish(ref, { seen }), renderSaved("Published"));
          return;
        }
        const published = await articles.publishAll();
        cli.output.print(published, ({ total }) => `Published ${count(total, "article")}.`);
      });
    }),
  );
};

export const articles: Define = (command, cli) => {
  withNewDocumentOptions(command.command("add").description("Add an article, as a draft"))
    .option("--publish", PUBLISH)
    .action(
      cli.call(
        async (acervo, first: Optional, second: Optional, options: DocumentOptions) =>
          acervo.articles.add(await newDocumentFields([first, second], options, EXAMPLE)),
        renderSaved("Added"),
      ),
    );
  withDocumentOptions(command.command("edit <ref>").description("Change an article's draft"))
    .option("--publish", PUBLISH)
    .action(
      cli.call(
        (acervo, ref: string, text: Optional, options: DocumentOptions) =>
          cli.changing(acervo, ref, async () =>
            acervo.articles.edit(ref, await documentFields(text, options)),
          ),
        renderSaved("Edited"),
      ),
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
  addVersionVerbs(command, cli, "articles");
  defineRemove(
    command.command("remove").description("Remove an article for good"),
    cli,
    "articles",
  );
};
