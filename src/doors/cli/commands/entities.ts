import type { EntityListInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { withPageOptions } from "../page-options.js";
import { renderEntities, renderEntity, renderSimilar } from "../render/graph.js";
import { oneWay, required, wholeNumber } from "../values.js";

export const entities: Define = (command, cli) => {
  const list = command
    .command("list [query]")
    .description("List entities, or those with this in a name, the best connected first")
    .option("--type <type>", "only those of this type")
    .option("--category <a/b>", "only those of this folder or below it");
  withPageOptions(list).action(
    cli.call(
      (acervo, query: string | undefined, options: EntityListInput) =>
        acervo.entities.list({ ...options, query }),
      renderEntities,
    ),
  );
  command
    .command("show <name>")
    .description("Show one with its relationships and records")
    .action(cli.call((acervo, name: string) => acervo.entities.show(name), renderEntity));
  command
    .command("similar <name>")
    .description("List those that are like it in name or description")
    .option("--limit <n>", "how many to list (default: 10)", wholeNumber)
    .action(
      cli.call(
        (acervo, name: string, options: { limit?: number }) =>
          acervo.entities.similar(name, options),
        renderSimilar,
      ),
    );
  command
    .command("merge <name> [into]")
    .description("Make the first entity an alias of the second")
    .option("--into <name>", "the second, as an option")
    .action(
      cli.call((acervo, name: string, into: string | undefined, options: { into?: string }) => {
        const what = "The entity to keep";
        const example = "acervo entities merge Postgres PostgreSQL";
        return acervo.entities.merge(
          name,
          required(oneWay(what, into, options.into), what, example),
        );
      }, renderEntity),
    );
  command
    .command("unmerge <name>")
    .description("Make a name that was merged away an entity again")
    .action(cli.call((acervo, name: string) => acervo.entities.unmerge(name), renderEntity));
};
