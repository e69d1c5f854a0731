import type { CommunityListInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { withPageOptions } from "../page-options.js";
import { renderCommunities, renderCommunity } from "../render/graph.js";
import { wholeNumberOrZero } from "../values.js";

export const communities: Define = (command, cli) => {
  const list = command
    .command("list")
    .description("List folders, and groups that were discovered or extracted")
    .option("--kind <kind>", "only folder, discovered or extracted")
    .option("--level <n>", "only those this far below the top, which is 0", wholeNumberOrZero);
  withPageOptions(list).action(
    cli.call(
      (acervo, options: CommunityListInput) => acervo.communities.list(options),
      renderCommunities,
    ),
  );
  command
    .command("show <id>")
    .description("Show the report on one, named by its id or title")
    .action(cli.call((acervo, id: string) => acervo.communities.show(id), renderCommunity));
};
