import type { Shown, ShownItem } from "../../index.js";
import { dayOf, localTime, type TimeZone } from "../../text/dates/time-zone.js";
import { firstBytes, fitted, framed, indented, joined, quoted, word } from "./frame.js";
import { heading } from "./headings.js";

/** Every page moves on by at least this much, however little room its heading leaves. */
const LEAST_BYTES = 100;

const labelFields = [
  "status",
  "kind",
  "author",
  "category",
  "scope",
  "subject",
  "project",
  "confidence",
  "supersedes",
  "supersededBy",
  "provider",
  "account",
  "target",
  "task",
  "action",
] as const;

function detailsOf(item: ShownItem, zone: TimeZone): string[] {
  const labels = labelFields.map((name) => {
    const value = String(item[name] ?? "");
    return value && `${name}: ${word(value)}`;
  });
  const listed = (name: string, values: string[]) =>
    values.length > 0 ? [`${name}: ${values.map(word).join(", ")}`] : [];
  const reason = item.decisions.at(-1)?.reason;
  return [
    joined(...labels),
    ...(reason ? [`reason: ${quoted(reason, 300)}`] : []),
    ...item.evidence.map(({ ref, state, quote }) =>
      joined(`evidence: ${word(ref)}`, state, quote && quoted(quote, 300)),
    ),
    ...listed("tags", item.tags),
    ...listed("links", item.links),
    ...listed("entities", item.entities?.map(({ name }) => name) ?? []),
    ...(item.relationships ?? []).map(
      ({ source, type, target }) => `relationship: ${[source, type, target].map(word).join(" ")}`,
    ),
    ...(item.chain ?? []).map(({ ref, at, status, title }) =>
      joined(`history: ${word(ref)}`, dayOf(at, zone), status, quoted(title)),
    ),
  ];
}

const originalsOf = (refs: string[] = []) => refs.map((ref) => `summarizes: ${word(ref)}`);

/** All of the text that `read` pages through. */
export function bodyOf(shown: Shown, zone: TimeZone): string {
  if (!("author" in shown)) return shown.text;
  if (shown.messages) {
    return shown.messages
      .map(({ id, at, speaker, text }) =>
        indented(`[${id}] ${localTime(at, zone)} ${speaker}: ${text}`),
      )
      .join("\n");
  }
  if (shown.steps?.length) {
    const steps = shown.steps.map(({ number, failed, summary }) =>
      indented(
        `[${shown.ref.replace("run", "step")}/${number}]${failed ? " failed:" : ""} ${summary}`,
      ),
    );
    return [shown.text, ...steps].join("\n");
  }
  if (shown.payload === undefined) return shown.text;
  return `${shown.text}\n\nPayload: ${JSON.stringify(shown.payload)}`;
}

/** A page of about `bytes`, from `offset` on. Only the first page lists the details. */
export function pageOf(
  shown: Shown,
  body: string,
  offset: number,
  bytes: number,
  zone: TimeZone,
): string {
  const all = "author" in shown ? detailsOf(shown, zone) : originalsOf(shown.summarizes);
  const details = offset === 0 ? fitted(all, bytes / 2) : [];
  const top = [heading(shown, body, zone), ...details].join("\n");
  const room = Math.max(bytes - Buffer.byteLength(top), LEAST_BYTES);
  const text = firstBytes(body.slice(offset), room);
  const end = offset + text.length;
  const page = `${top}\n${framed(text)}`;
  if (end === body.length) return page;
  return `${page}\nShown up to ${end} of ${body.length}. For more, read this ref with offset ${end}.`;
}
