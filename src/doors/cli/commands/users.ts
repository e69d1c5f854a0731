import type { Define } from "../cli.js";
import { withPageOptions } from "../page-options.js";
import { count, lines, more, oneLine, table } from "../render/layout.js";
import { invalid, oneWay } from "../values.js";

export const users: Define = (command, cli) => {
  cli.namesUser = true;
  function idOf(given: string | undefined): string {
    const id = oneWay("The user", given, cli.userId);
    if (id === undefined)
      throw invalid("No user is named.", "Give their id, as `acervo users list` shows it.");
    return id;
  }
  withPageOptions(
    command.command("list").description("List the users of whom anything is held"),
  ).action(
    cli.call(
      (acervo, paging: { limit?: number; cursor?: string }) => acervo.users.list(paging),
      (page) => {
        const rows = page.items.map(({ id, stored }) => [oneLine(id), count(stored, "item")]);
        return lines(table(rows) || "There are no users. Name one with --user-id.", more(page));
      },
    ),
  );
  command
    .command("export [id]")
    .description("Print all that is held on a user, as JSON")
    .action(
      cli.call(
        (acervo, id: string | undefined) => acervo.users.export(idOf(id)),
        (all) => JSON.stringify(all, null, 2),
      ),
    );
  command
    .command("delete [id]")
    .description("Remove all that is held on a user, for good, and end their tokens")
    .option("-y, --yes", "do not ask")
    .action(
      cli.action((given: string | undefined, { yes }: { yes?: true }) =>
        cli.withWorkspace(async (acervo) => {
          const id = idOf(given);
          if (!yes && !(await cli.agrees(`delete all that is held on "${oneLine(id)}"`))) return;
          cli.output.print(await acervo.users.delete(id), ({ removed, stored }) =>
            removed
              ? `Deleted ${oneLine(id)}, with ${count(stored, "item")}`
              : `Nothing is held on ${oneLine(id)}.`,
          );
        }),
      ),
    );
};
