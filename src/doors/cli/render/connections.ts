import type { Acervo, Connected, Disconnected } from "../../../index.js";
import { indent, lines, table } from "./layout.js";

export const CLIENTS = "claude-code, codex, opencode, gemini, cursor, vscode or claude-desktop";

const changes = ({ files }: Disconnected) => files.some(({ change }) => change !== "unchanged");
export const whom = ({ label, scope }: Pick<Disconnected, "label" | "scope">) =>
  `${label} for ${scope === "user" ? "every folder" : "this project"}`;

function renderFiles({ files, dryRun }: Disconnected): string {
  const rows = files.map(({ part, change, path }) => [
    part,
    dryRun && change !== "unchanged" ? `would be ${change}` : change,
    path,
  ]);
  return indent(table(rows));
}

function renderTrust({
  agent,
  dryRun,
  trust: { brain, trusted, everyProject },
}: Connected): string {
  if (!trusted) return `What ${agent} saves waits for \`acervo review\`, unless you add --trust.`;
  return `What ${agent} saves in ${everyProject ? "each project's own brain" : `the brain ${brain}`} ${dryRun ? "would take" : "takes"} effect at once.`;
}

function renderDistill({ distill, dryRun }: Connected): string | undefined {
  if (!distill) return undefined;
  const chats = "each agent's chat, as it ends, to";
  if (!distill.on)
    return `Add --distill to send ${chats} ${distill.provider}, which proposes what to keep.`;
  return `Acervo ${dryRun ? "would send" : "sends"} ${chats} ${distill.provider}. \`acervo distill settings --auto off\` stops that.`;
}

export function renderConnected(report: Connected): string {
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

export function renderDisconnected(report: Disconnected): string {
  if (!changes(report)) {
    return lines(
      `Not connected: ${whom(report)}. \`acervo connect\` lists what is.`,
      ...report.notes,
    );
  }
  const done = report.dryRun ? "Would disconnect" : "Disconnected";
  return lines(`${done} ${whom(report)}. Its memories stay.`, renderFiles(report), ...report.notes);
}

type Listed = Awaited<ReturnType<Acervo["connections"]["list"]>>;

export function renderConnections({
  items,
  importable: { instructions, transcripts },
}: Listed): string {
  const shown = items.filter(({ installed, state }) => installed || state !== "disconnected");
  if (shown.length === 0) return `No client was found. Name one: ${CLIENTS}.`;
  const found = [...instructions, ...(transcripts > 0 ? ["past chats"] : [])];
  return lines(
    table(
      shown.map((one) => [one.client, one.scope, one.state, one.agent ?? "", one.problem ?? ""]),
    ),
    `\n\`acervo connect --yes\` connects them all${found.length > 0 ? `, and imports ${found.join(", ")}` : ""}.`,
  );
}
