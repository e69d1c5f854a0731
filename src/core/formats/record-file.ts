import { folderOf } from "../../storage/layout.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import type { Citation, ItemFile, ParsedItem, StoredItem } from "../items/item.js";
import { awaitsSuccessor, expiryOf } from "../items/life-cycles.js";
import { ownFields, readFields } from "../items/own-fields.js";
import { idForPath, isId } from "../items/refs.js";
import { titleFrom } from "../items/titles.js";
import { Fields, iso } from "./front-matter-fields.js";

function readCitation(fields: Fields): Citation[] {
  const [ref, quote, fingerprint, root] = fields.texts("ref", "quote", "fingerprint", "root");
  const [bearing, seal, reviewed] = fields.texts("bearing", "seal", "reviewed");
  return ref ? [{ ref, quote, fingerprint, bearing, seal, root, reviewed }] : [];
}

/** The record as it stands today, and when that next changes. */
function asOfNow({ ...item }: StoredItem): Pick<ParsedItem, "item" | "due"> {
  const now = iso(Date.now());
  if (item.startsAt !== undefined && item.startsAt <= now) item.startsAt = undefined;
  const endsAt = awaitsSuccessor(item) ? item.until : undefined;
  const expiry = expiryOf(item);
  if (expiry !== undefined && expiry <= Date.now()) item.expired = true;
  const expires = expiry === undefined || item.expired ? [] : [iso(expiry)];
  const [due] = [item.startsAt ?? endsAt ?? [], expires].flat().sort();
  if (endsAt === undefined || endsAt > now) return { item, due };
  if (item.pinned) item.pinned = false;
  return { item: { ...item, status: "superseded" } };
}

export function readRecord(type: keyof typeof ownFields, file: ItemFile): ParsedItem {
  const { data, body, bodyLine, problem } = parseMarkdown(file.text);
  const fields = new Fields(data, problem ? [problem] : []);
  if (!file.text.startsWith("---")) fields.problems.push("It has no front matter.");
  const id = fields.text("id")?.toLowerCase() ?? "";
  const blankLines = /^\n*/.exec(body)?.[0].length ?? 0;
  const text = body.slice(blankLines).trimEnd();
  const standing = fields.standing(type);
  const created = fields.date("created") ?? fields.date("date") ?? iso(file.modified);
  const own = readFields(ownFields[type], fields, created) as Partial<StoredItem>;
  const changes = [created, fields.date("updated") ?? "", standing.decisions.at(-1)?.at ?? ""];
  const item = {
    ref: `${type}:${isId(id) ? id : idForPath(file.path)}`,
    type,
    brain: file.brain,
    title: fields.text("title") ?? titleFrom(text),
    text,
    status: standing.status,
    author: standing.author,
    evidence: fields.maps("evidence", "ref").flatMap(readCitation),
    path: file.path,
    category: folderOf(file.name),
    tags: fields.tags(),
    links: fields.list("links"),
    ...own,
    at: own.observed ?? own.occurred ?? created,
    created,
    updated: changes.sort().at(-1) ?? created,
    decisions: standing.decisions,
  } as StoredItem;
  return {
    ...asOfNow(item),
    firstLine: bodyLine + blankLines,
    problem: fields.problems.join(" ") || undefined,
  };
}
