import { folderOf } from "../../storage/layout.js";
import { parseStoredDate } from "../../text/dates/dates.js";
import { findLinks, findTags } from "../../text/links.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import type { ItemFile, ParsedItem, StoredItem } from "../items/item.js";
import { idForPath, isId } from "../items/refs.js";
import { Fields, iso } from "./front-matter-fields.js";
import { NOTE_KEY, ownFields } from "./note-key.js";

const DATE_KEYS = ["date", "created", "date created", "date_created", "created_at", "createdAt"];
const DATE_IN_FIGURES = /^\d{1,4}[-/.]\d\d?[-/.]\d/;
const DAY_IN_NAME =
  /(?<![a-z\d])(?<year>(?:19|20)\d\d)([-_. ]?)(?<month>\d\d)\2(?<day>\d\d)(?![a-su-z\d])/i;
const DAY_IN_PATH = /(?:^|\/)(?<year>(?:19|20)\d\d)\/(?<month>\d\d)\/(?<day>\d\d)\.\w+$/;
const NOT_PROPERTIES = new Set([NOTE_KEY, "title", "tags", "tag", "cssclass", "cssclasses"]);

export const stemOf = (path: string) =>
  path.slice(path.lastIndexOf("/") + 1).replace(/\.(md|markdown)$/i, "");

/** Every scalar in a value. YAML reads an unquoted `[[Name]]` as a list in a list. */
function scalarsOf(value: unknown): string[] {
  if (typeof value === "string") return value.trim() ? [value.trim()] : [];
  if (typeof value !== "object" || value === null) return [];
  if (!Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, inner]) => describe(key, scalarsOf(inner)));
  }
  const [only] = value;
  const isWikilink = value.length === 1 && Array.isArray(only) && typeof only[0] === "string";
  return isWikilink ? [`[[${only.join(", ")}]]`] : value.flatMap(scalarsOf);
}

const describe = (key: string, values: string[]) =>
  values.length > 0 ? [`${key}: ${values.join(", ")}`] : [];

function readProperties(data: Record<string, unknown>) {
  const written = Object.entries(data)
    .filter(([key]) => !NOT_PROPERTIES.has(key.toLowerCase()))
    .flatMap(([key, value]) => describe(key, scalarsOf(value)));
  return {
    links: [...new Set(written.flatMap(findLinks))],
    properties: written.join("\n").replace(/\[\[([^[\]\n]+)\]\]/g, "$1") || undefined,
  };
}

const writtenDate = (fields: Fields, key: string) =>
  scalarsOf(fields.raw(key))[0]?.replace(/^\[\[|\]\]$/g, "");

/** These keys are the person's own, so a value that is no date is not a fault. */
function ownDate(fields: Fields, keys = DATE_KEYS): string | undefined {
  for (const key of keys) {
    const time = parseStoredDate(writtenDate(fields, key));
    if (time !== undefined) return iso(time);
  }
  return undefined;
}

/** The day in a name such as `2026-03-16 standup.md`, or in a path such as `2026/03/16.md`. */
function dayInName(name: string): string | undefined {
  const match = DAY_IN_NAME.exec(stemOf(name)) ?? DAY_IN_PATH.exec(name);
  const { year, month, day } = match?.groups ?? {};
  const time = match ? parseStoredDate(`${year}-${month}-${day}`) : undefined;
  return time === undefined ? undefined : iso(time);
}

/** Why a note has no date although its writer gave one in figures, such as 03/04/2026. */
export function unreadDate(fields: Fields): string | undefined {
  const key = DATE_KEYS.find((name) => DATE_IN_FIGURES.test(writtenDate(fields, name) ?? ""));
  if (key === undefined || ownDate(fields) !== undefined) return undefined;
  const written = writtenDate(fields, key)?.slice(0, 40);
  return `\`${key}: ${written}\` can be read in more than one way or in none, and was passed over. Write it as year-month-day, such as 2026-03-16.`;
}

export function declaredTags(fields: Fields): string[] {
  const written = [...fields.list("tags"), ...fields.list("tag")];
  return written.flatMap((tag) => (/^#./.test(tag) ? tag.slice(1).split(" #") : tag));
}

export function readNote(file: ItemFile): ParsedItem<"note"> {
  const markdown = parseMarkdown(file.text);
  const { data, body, bodyLine, problem } = markdown;
  const fields = new Fields(data);
  const own = new Fields(ownFields(file.text, markdown), problem ? [problem] : []);
  const imported = new Fields(own.raw("imported"));
  const id = own.text("id")?.toLowerCase() ?? "";
  const blankLines = /^\n*/.exec(body)?.[0].length ?? 0;
  const text = body.slice(blankLines).trimEnd();
  const { author, status, decisions } = own.standing("note");
  const { links, properties } = readProperties(data);
  const created = own.date("created") ?? iso(file.modified);
  const changes = [created, own.date("updated") ?? "", decisions.at(-1)?.at ?? ""];
  const formerName = imported.text("name");
  const item: StoredItem<"note"> = {
    ref: `note:${isId(id) ? id : idForPath(file.path)}`,
    type: "note",
    brain: file.brain,
    title: fields.text("title") ?? formerName ?? stemOf(file.name),
    text,
    status,
    author,
    evidence: [],
    path: file.path,
    category: folderOf(file.name),
    tags: [...new Set([...declaredTags(fields), ...findTags(text)])],
    links,
    supersedes: own.text("supersedes"),
    // The other keys say when a file was made, which for minutes or a diary may be another day.
    at: ownDate(fields, ["date"]) ?? dayInName(file.name) ?? ownDate(fields) ?? created,
    created,
    updated: changes.sort().at(-1) ?? created,
    decisions,
  };
  return {
    item,
    firstLine: bodyLine + blankLines,
    aliases: [...fields.list("aliases"), ...fields.list("alias"), formerName ?? []].flat(),
    properties,
    origin: imported.text("from"),
    base: own.text("base"),
    problem: own.problems.join(" ") || undefined,
  };
}
