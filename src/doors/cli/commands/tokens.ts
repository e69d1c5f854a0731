import type { TokenInfo, TokenInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { dayAndTime, oneLine, table } from "../render/layout.js";

function holder({ agent, member, userId, allUsers }: TokenInfo): string {
  if (allUsers) return "any user";
  if (userId !== undefined) return `the user ${oneLine(userId)}`;
  return agent ? `${member}'s agent ${agent}` : member;
}

const row = (token: TokenInfo) => [
  token.id,
  holder(token),
  token.label ?? token.kind,
  `${token.readOnly ? "reads" : "reads and writes"} ${token.brains?.join(", ") ?? "all in reach"}`,
  token.expires ? `until ${dayAndTime(token.expires)}` : "does not expire",
];

const renderNew = (made: TokenInfo & { token: string }) =>
  `Token ${made.id} acts as ${holder(made)}. It is shown only this once:\n${made.token}`;

export const tokens: Define = (command, cli) => {
  cli.namesUser = true;
  command
    .command("create")
    .description(
      "Make a token for the server. Each --brain limits it to that brain, and --user-id binds it to that user",
    )
    .option("--agent <name>", "act as this agent, and not as you")
    .option("--label <text>", "what it is for")
    .option("--read-only", "never write")
    .option("--all-users", "act for any user of your application, whom Acervo-User names")
    .option("--expires <when>", "a span such as 30d, or a date (default: never)")
    .action(
      cli.action((options: TokenInput) =>
        cli.withWorkspace(
          async (acervo) => {
            const made = await acervo.tokens.create({
              ...options,
              brains: cli.brains,
              userId: cli.userId,
            });
            cli.output.print(made, renderNew);
          },
          { brain: undefined },
        ),
      ),
    );
  command
    .command("list")
    .description("List tokens and signed-in browsers")
    .action(
      cli.call(
        (acervo) => acervo.tokens.list(),
        ({ items }) => table(items.map(row)) || "There are no tokens.",
      ),
    );
  command
    .command("revoke <id>")
    .description("End a token at once, and all that was made with it")
    .action(
      cli.call(
        (acervo, id: string) => acervo.tokens.revoke(id),
        (token) => `Revoked token ${token.id} of ${holder(token)}`,
      ),
    );
};
