import type { CommunityListInput } from "../../index.js";
import type { Define } from "../cli.js";
import { renderCommunities, renderCommunity } from "../render/graph.js";
import { wholeNumber } from "../values.js";

export const communities: Define = (command, cli) => {
  command
    .command("list")
    .description("List folders, and groups that were discovered or extracted")
    .option("--kind <kind>", "only folder, discovered or extracted")
    .option("--level <n>", "only those this far below the top, which is 0", wholeNumber)
    .option("--limit <n>", "how many to list (default: 50)", wholeNumber)
    .option("--cursor <cursor>", "go on from where a list ended")
    .action(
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
