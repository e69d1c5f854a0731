import type { Page, RemoteInfo } from "../../../index.js";
import type { Define } from "../cli.js";
import { readText } from "../read-text.js";
import { count, table } from "../render/layout.js";
import { style } from "../render/style.js";

const TOKEN_BYTES = 10_000;

const holdings = ({ brains, entries }: RemoteInfo) =>
  `${count(brains, "brain")}, ${count(entries, "entry", "entries")}`;

function renderRemotes({ items }: Page<RemoteInfo>): string {
  const rows = items.map((remote) => [
    style.cyan(remote.name),
    remote.url,
    remote.reachable ? holdings(remote) : style.yellow(remote.problem ?? ""),
  ]);
  return table(rows) || "No remotes yet. Add one with `acervo remote add NAME URL`.";
}

async function tokenFor(url: string, option: string | undefined): Promise<string | undefined> {
  const given = option ?? (process.env.ACERVO_TOKEN || undefined);
  const isPiped = given === undefined && !url.includes("#") && !process.stdin.isTTY;
  if (given !== "-" && !isPiped) return given;
  return (await readText("-", TOKEN_BYTES)).trim() || undefined;
}

export const remote: Define = (command, cli) => {
  command
    .command("add <name> <url>")
    .description("Connect to a team server, by its address or an invitation link")
    .option("--token <token>", "your token there (default: ACERVO_TOKEN, or stdin)")
    .option("--allow-http", "allow plain http to another machine")
    .action(
      cli.call(
        async (acervo, name: string, url: string, options: { token?: string; allowHttp?: true }) =>
          acervo.remote.add(name, url, { ...options, token: await tokenFor(url, options.token) }),
        ({ problem, ...added }) =>
          `Added ${added.name} at ${added.url}${problem ? `. ${problem}` : `, with ${holdings(added)}.`}`,
      ),
    );
  command
    .command("list")
    .description("List the servers, with what each holds")
    .action(cli.call((acervo) => acervo.remote.list(), renderRemotes));
  command
    .command("remove <name>")
    .description("Forget a server and its token")
    .action(
      cli.call(
        (acervo, name: string) => acervo.remote.remove(name),
        ({ name }) => `Removed ${name}. Its token works until it is revoked on the server.`,
      ),
    );
};
