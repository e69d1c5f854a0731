import type { Command } from "commander";
import { failureOf, toAcervoError } from "../../../errors.js";
import type { Acervo, ClientName, Connected, Connection, ConnectionScope } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import {
  CLIENTS,
  renderConnected,
  renderConnections,
  renderDisconnected,
  whom,
} from "../render/connections.js";
import { renderHistoryImport } from "../render/history.js";
import { renderImport } from "../render/import-report.js";
import { indent } from "../render/layout.js";
import { invalid } from "../values.js";

interface Options {
  scope?: ConnectionScope;
  user?: boolean;
  dryRun?: boolean;
  agent?: string;
  trust?: boolean;
  distill?: boolean;
  yes?: boolean;
}

const withScope = (command: Command) =>
  command
    .option("--scope <scope>", "project (the default), or user for every folder")
    .option("--user", "short for --scope user")
    .option("--dry-run", "show what would change, and change nothing");

function scoped({ user, yes: _, ...options }: Options) {
  if (!user) return options;
  if (options.scope === undefined || options.scope === "user") {
    return { ...options, scope: "user" as const };
  }
  throw invalid(`--user contradicts --scope ${options.scope}.`, "Give one of them.");
}

async function connectClient(acervo: Acervo, cli: Cli, client: ClientName, given: Options) {
  const options = scoped(given);
  if (options.dryRun || given.yes || !cli.interactive) return acervo.connect(client, options);
  const { agent, trust, distill } = await acervo.connect(client, { ...options, dryRun: true });
  const { confirm } = await import("../prompts.js");
  const where = trust.everyProject ? "each project's own brain" : `the brain "${trust.brain}"`;
  const toTrust = `Trust ${agent}, so that what it saves in ${where} needs no review?`;
  const toDistill = `Send each agent's chat, as it ends, to ${distill?.provider}, so that it proposes what to keep? That uses your account's quota.`;
  return acervo.connect(client, {
    ...options,
    trust: options.trust ?? (trust.trusted || (await confirm(toTrust))),
    distill: options.distill ?? (distill?.on === false && (await confirm(toDistill))),
  });
}

/** Offers each installed client that is not connected, and then what the agents already know. */
async function offerAll(acervo: Acervo, cli: Cli, options: Options): Promise<void> {
  const listed = await acervo.connections.list();
  if (!options.yes && !options.dryRun && !cli.interactive) {
    if (Object.keys(options).length === 0) return cli.output.print(listed, renderConnections);
    throw invalid(
      "No client was named.",
      `Name ${CLIENTS}, or add --yes for all that are installed.`,
    );
  }
  const { confirm } = await import("../prompts.js");
  const agrees = async (question: string) => options.yes || options.dryRun || confirm(question);
  const done = { connected: [] as Connected[], imported: [] as object[], failed: [] as object[] };
  const said: string[] = [];
  const tell = (text: string) =>
    cli.interactive ? cli.output.print({}, () => `${text}\n`) : said.push(text);
  /** One client's damaged settings must not cost the others theirs. */
  async function attempt(subject: string, work: () => Promise<string>): Promise<void> {
    try {
      tell(await work());
    } catch (thrown) {
      const error = toAcervoError(thrown);
      cli.failure = error.code;
      done.failed.push({ subject, error: failureOf(error) });
      tell(`${subject}: ${error.message} ${error.hint}`);
    }
  }
  const wanted = scoped(options).scope;
  const installed = listed.items.filter((one) => one.installed);
  for (const client of new Set(installed.map((one) => one.client))) {
    const places = installed.filter((one) => one.client === client);
    const { label, scope, state } =
      places.find((one) => one.scope === wanted) ?? (places[0] as Connection);
    const holds =
      state === "connected" || (!wanted && places.some((one) => one.state === "connected"));
    if (holds && !options.trust) tell(`Already connected: ${label}.`);
    else if (await agrees(`Connect ${whom({ label, scope })}?`)) {
      await attempt(label, async () => {
        const report = await connectClient(acervo, cli, client, { ...options, user: false, scope });
        done.connected.push(report);
        return renderConnected(report);
      });
    }
  }
  if (installed.length === 0) tell(renderConnections(listed));
  const { instructions, transcripts } = listed.importable;
  for (const path of instructions) {
    if (!(await agrees(`Import ${path} as memories, for every client?`))) continue;
    await attempt(path, async () => {
      const report = await acervo.import(path, { dryRun: options.dryRun });
      done.imported.push(report);
      return `${path}\n${indent(renderImport(report, {}))}`;
    });
  }
  if (
    transcripts > 0 &&
    !options.dryRun &&
    (await agrees("Import this machine's past chats, to search them?"))
  ) {
    await attempt("Past chats", async () => {
      const report = await acervo.history.import();
      done.imported.push(report);
      return renderHistoryImport(report);
    });
  }
  if (!cli.interactive) cli.output.print(done, () => said.join("\n\n"));
}

export const connect: Define = (command, cli) => {
  withScope(command.argument("[client]", `${CLIENTS} (none: find the installed ones)`))
    .option("--agent <name>", "the name that it acts under (default: the client's)")
    .option(
      "--trust",
      "let its memories take effect at once in this project, or with --user in each",
    )
    .option("--no-trust", "do not offer that")
    .option("--distill", "have the client's own command read each chat as it ends")
    .option("--no-distill", "do not offer that")
    .option("-y, --yes", "with no client, connect all that are installed and import what is there")
    .action(
      cli.action((client: ClientName | undefined, options: Options) =>
        cli.withWorkspace(async (acervo) => {
          if (client !== undefined) {
            cli.output.print(await connectClient(acervo, cli, client, options), renderConnected);
          } else await offerAll(acervo, cli, options);
        }),
      ),
    );
};

export const disconnect: Define = (command, cli) => {
  withScope(command.argument("<client>", CLIENTS)).action(
    cli.call(
      (acervo, client: ClientName, options: Options) => acervo.disconnect(client, scoped(options)),
      renderDisconnected,
    ),
  );
};
