import type { Command } from "commander";
import type {
  Acervo,
  ClientName,
  Connected,
  Connection,
  ConnectionScope,
  Disconnected,
  Page,
} from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { indent, lines, table } from "../render/layout.js";
import { invalid } from "../values.js";

interface Options {
  scope?: ConnectionScope;
  user?: boolean;
  dryRun?: boolean;
  agent?: string;
  trust?: boolean;
  distill?: boolean;
}

const CLIENTS = "claude-code, codex, opencode, gemini, cursor, vscode or claude-desktop";

const withScope = (command: Command) =>
  command
    .option("--scope <scope>", "project (the default), or user for every folder")
    .option("--user", "short for --scope user")
    .option("--dry-run", "show what would change, and change nothing");

function scoped({ user, ...options }: Options) {
  if (!user) return options;
  if (options.scope === undefined || options.scope === "user") {
    return { ...options, scope: "user" as const };
  }
  throw invalid(`--user contradicts --scope ${options.scope}.`, "Give one of them.");
}

const changes = ({ files }: Disconnected) => files.some(({ change }) => change !== "unchanged");
const whom = ({ label, scope }: Disconnected) =>
  `${label} for ${scope === "user" ? "every folder" : "this project"}`;

function renderFiles({ files, dryRun }: Disconnected): string {
  const rows = files.map(({ part, change, path }) => [
    part,
    dryRun && change !== "unchanged" ? `would be ${change}` : change,
    path,
  ]);
  return indent(table(rows));
}

function renderTrust({ agent, dryRun, trust: { brain, trusted } }: Connected): string {
  if (!trusted) return `What ${agent} saves waits for \`acervo review\`, unless you add --trust.`;
  return `What ${agent} saves in the brain ${brain} ${dryRun ? "would take" : "takes"} effect at once.`;
}

function renderDistill({ distill, dryRun }: Connected): string | undefined {
  if (!distill) return undefined;
  const chats = "each agent's chat, as it ends, to";
  if (!distill.on)
    return `Add --distill to send ${chats} ${distill.provider}, which proposes what to keep.`;
  return `Acervo ${dryRun ? "would send" : "sends"} ${chats} ${distill.provider}. \`acervo distill settings --auto off\` stops that.`;
}

function renderConnected(report: Connected): string {
  const done = changes(report) ? "Connected" : "Already connected:";
  return lines(
    `${report.dryRun ? "Would connect" : done} ${whom(report)}, as ${report.agent}.`,
    renderFiles(report),
    report.dryRun && `\nThe server's command: ${report.command.join(" ")}`,
    "",
    renderTrust(report),
    renderDistill(report),
    ...report.notes,
    !report.dryRun && changes(report) && `Restart ${report.label} to load it.`,
  );
}

function renderDisconnected(report: Disconnected): string {
  if (!changes(report)) {
    return lines(
      `Not connected: ${whom(report)}. \`acervo connect\` lists what is.`,
      ...report.notes,
    );
  }
  const done = report.dryRun ? "Would disconnect" : "Disconnected";
  return lines(`${done} ${whom(report)}. Its memories stay.`, renderFiles(report), ...report.notes);
}

const renderConnections = ({ items }: Page<Connection>) =>
  table(items.map((one) => [one.client, one.scope, one.state, one.agent ?? "", one.problem ?? ""]));

async function connectClient(acervo: Acervo, cli: Cli, client: ClientName, given: Options) {
  const options = scoped(given);
  if (options.dryRun || !cli.interactive) return acervo.connect(client, options);
  const { agent, trust, distill } = await acervo.connect(client, { ...options, dryRun: true });
  const { confirm } = await import("../prompts.js");
  const toTrust = `Trust ${agent}, so that what it saves in the brain "${trust.brain}" needs no review?`;
  const toDistill = `Send each agent's chat, as it ends, to ${distill?.provider}, so that it proposes what to keep? That uses your account's quota.`;
  return acervo.connect(client, {
    ...options,
    trust: options.trust ?? (trust.trusted || (await confirm(toTrust))),
    distill: options.distill ?? (distill?.on === false && (await confirm(toDistill))),
  });
}

export const connect: Define = (command, cli) => {
  withScope(command.argument("[client]", `${CLIENTS} (none: list them)`))
    .option("--agent <name>", "the name that it acts under (default: the client's)")
    .option("--trust", "let its memories take effect at once in this project")
    .option("--no-trust", "do not offer that")
    .option("--distill", "have the client's own command read each chat as it ends")
    .option("--no-distill", "do not offer that")
    .action(
      cli.action((client: ClientName | undefined, options: Options) =>
        cli.withWorkspace(async (acervo) => {
          if (client !== undefined) {
            cli.output.print(await connectClient(acervo, cli, client, options), renderConnected);
          } else if (Object.keys(options).length > 0) {
            throw invalid("No client was named.", `Name ${CLIENTS}.`);
          } else cli.output.print(await acervo.connections.list(), renderConnections);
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
