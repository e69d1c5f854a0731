import type {
  HistoryReport,
  Item,
  Message,
  Page,
  SearchResult,
  ShownItem,
} from "../../../index.js";
import { renderHits } from "./hits.js";
import { headline } from "./items.js";
import {
  count,
  day,
  dayAndTime,
  fields,
  indent,
  joined,
  lines,
  more,
  oneLine,
  table,
} from "./layout.js";
import { skippedLines } from "./remarks.js";
import { style } from "./style.js";

const HOW_TO_IMPORT = "`acervo history import` reads the chats on this machine.";

export function renderChats(page: Page<Item>): string {
  if (page.items.length === 0) return `No chats found. ${HOW_TO_IMPORT}`;
  const rows = page.items.map((chat) => [
    style.dim(day(chat.at)),
    count(chat.messageCount ?? 0, "message"),
    headline(chat),
  ]);
  return lines(table(rows), more(page));
}

function renderMessage({ id, at, speaker, text, summarizes = [] }: Message): string {
  const span = `${summarizes[0]} to ${summarizes.at(-1)}`;
  return lines(
    `\n${joined(style.bold(oneLine(speaker)), style.dim(dayAndTime(at)), style.dim(oneLine(id)))}`,
    summarizes.length > 0 &&
      style.dim(oneLine(`Stands for ${count(summarizes.length, "message")}: ${span}`)),
    indent(text),
  );
}

export function renderChat(chat: ShownItem): string {
  return lines(
    style.bold(oneLine(chat.title)),
    style.cyan(oneLine(chat.ref)),
    fields({ app: chat.app, project: chat.project, file: chat.path }),
    ...(chat.messages ?? []).map(renderMessage),
  );
}

export const renderHistoryHits = (result: SearchResult) =>
  result.hits.length > 0 ? renderHits(result) : `Nothing found. ${HOW_TO_IMPORT}`;

export function renderHistoryImport(report: HistoryReport): string {
  const { imported, updated, unchanged, added, redacted, skipped } = report;
  if (imported + updated + unchanged + skipped.length === 0) {
    return "Found no chats on this machine. If they are elsewhere, run `acervo history import PATH`.";
  }
  return lines(
    `Imported ${count(imported, "chat")} (${updated} updated, ${unchanged} unchanged, ` +
      `${skipped.length} skipped), with ${count(added, "new message")}.`,
    redacted > 0 && style.yellow(`Redacted ${count(redacted, "secret")}.`),
    ...skippedLines(skipped),
    added > 0 && style.dim('Next: acervo history search "your question"'),
  );
}
