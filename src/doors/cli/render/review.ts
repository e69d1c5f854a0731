import type { Decided, Page, ReviewItem } from "../../../index.js";
import { flags, renderEvidence } from "./evidence.js";
import { headline, particulars } from "./items.js";
import { clip, count, day, fields, indent, joined, lines, more, oneLine, wrap } from "./layout.js";
import { hasColour, style } from "./style.js";

type Fault = NonNullable<ReviewItem["fault"]>;

const TEXT_LENGTH = 2000;
const RELATED_LENGTH = 300;

const relations = { duplicate: "Near duplicate of", conflict: "May conflict with" };

/** The excerpt with its quote marked, or undefined if the quote is not in it. */
function highlight(excerpt: string, quote: string): string | undefined {
  const words = oneLine(quote);
  const lower = excerpt.toLowerCase();
  const start =
    lower.length === excerpt.length ? lower.indexOf(words.toLowerCase()) : excerpt.indexOf(words);
  if (start < 0) return undefined;
  const end = start + words.length;
  const found = excerpt.slice(start, end);
  // Word by word, so that the colour does not run into the margin where a line breaks.
  const marked = hasColour("stdout")
    ? found
        .split(" ")
        .map((word) => style.bold(style.yellow(word)))
        .join(" ")
    : `»${found}«`;
  return excerpt.slice(0, start) + marked + excerpt.slice(end);
}

const quoted = (text: string) => indent(wrap(text, 6), `  ${style.dim("│")} `);

function openEvidence(cited: ReviewItem["evidence"][number]): string {
  const excerpt = cited.excerpt && oneLine(cited.excerpt);
  const marked = excerpt && cited.quote ? highlight(excerpt, cited.quote) : undefined;
  const label = renderEvidence({ ...cited, quote: marked ? undefined : cited.quote });
  return lines(
    joined(`${style.bold("Evidence")} ${label}`, cited.title && style.dim(oneLine(cited.title))),
    excerpt ? quoted(marked ?? excerpt) : undefined,
  );
}

type Worded = Pick<ReviewItem, "title" | "text">;

export const addsTitle = ({ title, text }: Worded) =>
  !oneLine(text).startsWith(oneLine(title).replace(/…$/, ""));

function wording(other: Worded, length: number): string {
  const parts = [addsTitle(other) && other.title, other.text].filter(Boolean);
  return quoted(clip(oneLine(parts.join(": ")), length));
}

function related(label: string, other: NonNullable<ReviewItem["affects"]>, length: number): string {
  return `${style.yellow(label)} ${style.cyan(oneLine(other.ref))}\n${wording(other, length)}`;
}

const causes = {
  empty: "is empty",
  damaged: "has damaged front matter",
  conflict: "holds a git conflict",
  copy: "is a copy of another file",
};
const sides = ["1. Ours", "2. Theirs", "3. Both"];

/** What is wrong with its file, what it would say once mended, and how to settle it. */
function renderFault({ ref, path }: ReviewItem, { cause, readings }: Fault): string {
  const isChoice = readings.length > 1;
  const mend = `--mend ${ref}${isChoice ? " --keep NUMBER" : ""}`;
  return lines(
    style.yellow(`${oneLine(path)} ${causes[cause]}, so it is out of force.`),
    ...readings.map((reading, at) =>
      lines(
        `${style.bold(isChoice ? (sides[at] ?? "") : "It reads")}, ${reading.status}`,
        wording(reading, TEXT_LENGTH),
      ),
    ),
    style.dim(
      cause === "empty"
        ? `--reject ${ref} deletes the file.`
        : `${mend} keeps it with that status. --accept and --reject decide it anew.`,
    ),
  );
}

export function renderWaiting(item: ReviewItem, place: string): string {
  const { text, title, affects, mayReplace, fault } = item;
  const isPreview = item.type === "conversation" && text.endsWith("…");
  const heading = joined(
    style.bold(place),
    style.cyan(oneLine(item.ref)),
    style.dim(
      oneLine([item.kind, item.brain, item.author, day(item.at)].filter(Boolean).join(" · ")),
    ),
    flags(item),
    item.outside && style.yellow("[from outside content]"),
    "captured" in item && style.dim(`[captured: ${item.captured}]`),
  );
  const body = lines(
    fault && renderFault(item, fault),
    item.dispute &&
      style.yellow(`It was in force, but ${oneLine(item.dispute.path)} contradicts it.`),
    !fault && addsTitle(item) && style.bold(oneLine(title)),
    !fault && !title.endsWith(`: ${text}`) && wrap(clip(text, TEXT_LENGTH), 2),
    (text.length > TEXT_LENGTH || isPreview) &&
      style.yellow(`There is more: acervo show ${item.ref}`),
    fields(particulars(item)) || undefined,
    ...item.evidence.map(openEvidence),
    affects &&
      related(item.type === "proposal" ? "Would remove" : "Would replace", affects, TEXT_LENGTH),
    mayReplace && related("May replace", mayReplace, TEXT_LENGTH),
    ...item.folded.map((other) => related("Also proposed as", other, RELATED_LENGTH)),
    ...item.similar
      .filter(({ ref }) => ref !== mayReplace?.ref)
      .map((other) => related(relations[other.relation], other, RELATED_LENGTH)),
  );
  return `${heading}\n${indent(body)}`;
}

export const renderChatter = (items: ReviewItem[]) =>
  lines(
    style.bold(`Likely chatter (${items.length})`),
    ...items.map(({ ref, text }) => indent(joined(style.cyan(oneLine(ref)), oneLine(text)))),
  );

export function renderReview(page: Page<ReviewItem>): string {
  const { items, total } = page;
  if (items.length === 0) return "Nothing waits for review. What agents propose will appear here.";
  const chatter = items.filter((item) => item.chatter);
  const blocks = items
    .filter((item) => !item.chatter)
    .map((item, index) => renderWaiting(item, `${index + 1}.`));
  return lines(
    [...blocks, ...(chatter.length > 0 ? [renderChatter(chatter)] : [])].join("\n\n"),
    more(page),
    "",
    `${count(total, "item waits", "items wait")} for review.`,
    style.dim("Decide with `acervo review --accept REF`, --reject REF or --accept-all."),
    items.some((item) => item.mayReplace) &&
      style.dim("For an update, add --replacing OLD, or --keeping OLD to keep both."),
    chatter.length > 0 && style.dim("--chatter --reject-all clears the likely chatter."),
  );
}

export function renderDecided({ items, failed }: Decided): string {
  if (items.length + failed.length === 0) return "Nothing waits, so nothing was decided.";
  const done = items.map((item) => {
    const paint = ["rejected", "stale", "reversed"].includes(item.status)
      ? style.yellow
      : style.green;
    return joined(paint(item.status), headline(item), item.task && `(made ${item.task})`);
  });
  const failures = failed.map(
    ({ ref, error }) => `${style.red("failed")}  ${ref}  ${error.message} ${style.dim(error.hint)}`,
  );
  return [...done, ...failures].join("\n");
}
