import type { Item, Page, Removed, Saved, Shown } from "../../../index.js";
import { flags, renderEvidence } from "./evidence.js";
import {
  clip,
  day,
  dayAndTime,
  fields,
  joined,
  lines,
  more,
  oneLine,
  section,
  table,
} from "./layout.js";
import { redactions } from "./remarks.js";
import { style } from "./style.js";

const TITLE_LENGTH = 80;

const shortTitle = (item: { title: string }) => clip(oneLine(item.title), TITLE_LENGTH);

export const headline = (item: { ref: string; title: string }) =>
  joined(style.cyan(oneLine(item.ref)), shortTitle(item));

const statusOf = ({ status }: { status: string }) =>
  status === "proposed" || status === "unsettled" ? style.yellow(status) : status;

export function renderItems(page: Page<Item>, whenEmpty: string): string {
  if (page.items.length === 0) return whenEmpty;
  const rows = page.items.map((item) => [
    style.dim(day(item.at)),
    style.dim(item.brain),
    style.cyan(item.ref),
    statusOf(item),
    joined(shortTitle(item), flags(item)),
  ]);
  return lines(table(rows), more(page));
}

/** `done` is what happened to it, such as "Remembered". */
export function renderChange(done: string, item: Saved): string {
  const { duplicate, status, supersedes, task } = item;
  const waits = status === "proposed";
  const isInForce = status === "confirmed" || status === "accepted";
  return lines(
    `${duplicate ? `Already there (${status}):` : style.green(done)} ${headline(item)}`,
    style.dim(`  ${oneLine(item.path)}`),
    redactions(item),
    !!supersedes &&
      (waits || isInForce) &&
      `  ${waits ? "Once accepted, it replaces" : "It replaces"} ${supersedes}${item.startsAt ? ` on ${day(item.startsAt)}` : ""}.`,
    ...(item.closeNames ?? []).map(({ name, existing }) =>
      style.yellow(
        `  "${oneLine(name)}" is close to the entity "${oneLine(existing)}". If they are one, \`acervo entities merge\` joins them.`,
      ),
    ),
    !!task && `  It made ${task}.`,
    waits && style.yellow("  It waits for a person in `acervo review`."),
  );
}

export function renderRemoved(item: Removed): string {
  if (item.removed) return `${style.green("Removed")} ${headline(item)}`;
  return renderChange("Proposed", item);
}

const described = (name: string, description: string | undefined) =>
  description ? `${name}: ${description}` : name;

/** What an action, task or fact says beyond its text. */
export function particulars(item: Item) {
  return {
    scope: item.scope,
    subject: item.subject,
    project: item.project,
    package: item.package,
    provider: item.provider,
    account: item.account,
    target: item.target,
    payload: item.payload !== undefined && JSON.stringify(item.payload),
    [item.expired ? "expired" : "expires"]: item.expires && dayAndTime(item.expires),
    repeats: item.repeats,
    category: item.category,
    tags: item.tags.join(", "),
    links: item.links.join(", "),
    confidence: item.confidence?.toString(),
    entities: item.entities
      ?.map(({ name, type, aliases = [], description }) => {
        const others = [type, ...aliases.map((alias) => `also ${alias}`)].filter(Boolean);
        return described(others.length > 0 ? `${name} (${others.join(", ")})` : name, description);
      })
      .join("; "),
    relationships: item.relationships
      ?.map(({ source, type, target, description }) =>
        described(`${source} ${type} ${target}`, description),
      )
      .join("; "),
  };
}

export function renderShown(shown: Shown): string {
  const heading = style.bold(oneLine(shown.title));
  if (!("status" in shown)) {
    const { ref, at, brain, speaker, text } = shown;
    const place = joined(
      style.cyan(oneLine(ref)),
      at && style.dim(dayAndTime(at)),
      brain && style.dim(brain),
    );
    return lines(heading, place, "", speaker ? `${speaker}: ${text}` : text);
  }
  const chain = shown.chain?.map((link) => [
    style.dim(day(link.at)),
    statusOf(link),
    headline(link),
  ]);
  const decisions = shown.decisions.map(({ at, status, by, reason }) => [
    style.dim(day(at)),
    status,
    joined(by, reason),
  ]);
  const messages = shown.messages?.map(
    ({ id, at, speaker, text }) =>
      `${style.dim(`${dayAndTime(at)}  ${id}`)}  ${style.bold(speaker)}: ${text}`,
  );
  const hasBody = !messages && shown.text !== "" && shown.text !== shown.title;
  return lines(
    heading,
    joined(style.cyan(oneLine(shown.ref)), statusOf(shown), flags(shown)),
    hasBody && `\n${shown.text}`,
    "",
    fields({
      brain: shown.brain,
      kind: shown.kind,
      author: shown.author,
      date: day(shown.at),
      ...particulars(shown),
      replaces: shown.supersedes,
      "replaced by": shown.supersededBy,
      task: shown.task,
      action: shown.action,
      file: shown.path,
    }),
    section(
      shown.type === "proposal" ? "Would remove" : "Would replace",
      shown.affects && lines(headline(shown.affects), shown.affects.text),
    ),
    section("Evidence", shown.evidence.map(renderEvidence).join("\n")),
    section(
      "Earlier on this point",
      shown.related?.map(({ ref, relation }) => `${relation} ${oneLine(ref)}`).join("\n"),
    ),
    section("What replaced what", chain && chain.length > 1 ? table(chain) : undefined),
    section(
      "Backlinks",
      shown.backlinks?.map(({ ref, title = "" }) => headline({ ref, title })).join("\n"),
    ),
    section("Decisions", table(decisions)),
    section("Messages", messages?.join("\n")),
  );
}
