import { folderOf } from "../../storage/layout.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import {
  type Citation,
  type Entity,
  factKinds,
  type ItemFile,
  memoryKinds,
  type ParsedItem,
  type RecordType,
  type Relationship,
  type StoredItem,
  scopes,
} from "../items/item.js";
import { awaitsSuccessor } from "../items/life-cycles.js";
import { idForPath, isId } from "../items/refs.js";
import { titleFrom } from "../items/titles.js";
import { Fields, iso } from "./front-matter-fields.js";

const nonEmpty = <T>(list: T[]) => (list.length > 0 ? list : undefined);

function readCitation(fields: Fields): Citation[] {
  const ref = fields.text("ref");
  if (!ref) return [];
  const [quote, fingerprint, root, reviewed] = ["quote", "fingerprint", "root", "reviewed"].map(
    (key) => fields.text(key),
  );
  return [{ ref, quote, fingerprint, root, reviewed }];
}

function readEntity(fields: Fields): Entity[] {
  const name = fields.text("name");
  if (!name) return [];
  const aliases = nonEmpty(fields.list("aliases"));
  return [{ name, type: fields.text("type"), description: fields.text("description"), aliases }];
}

function readRelationship(fields: Fields): Relationship[] {
  const [source, target, type] = ["source", "target", "type"].map((key) => fields.text(key));
  if (!source || !target || !type) {
    fields.problems.push("A relationship needs a source, a target and a type.");
    return [];
  }
  return [
    {
      source,
      target,
      type,
      description: fields.text("description"),
      weight: fields.number("weight"),
    },
  ];
}

function readClaim(fields: Fields): Partial<StoredItem> {
  return {
    scope: fields.choice("scope", scopes),
    subject: fields.text("subject"),
    project: fields.text("project"),
    confidence: fields.number("confidence", 1),
    entities: fields.maps("entities", "name").flatMap(readEntity),
    relationships: fields.maps("relationships", "source").flatMap(readRelationship),
    supersedes: fields.text("supersedes"),
    supersededBy: fields.text("supersededBy"),
    until: fields.date("until"),
    startsAt: fields.date("startsAt"),
  };
}

/** The payload is kept as JSON text, since YAML that people edit does not keep types apart. */
function readPayload(fields: Fields): unknown {
  const text = fields.text("payload");
  if (text === undefined) return fields.raw("payload");
  try {
    return JSON.parse(text);
  } catch {
    fields.problems.push("`payload` is not valid JSON.");
    return text;
  }
}

function readActionFields(fields: Fields): Partial<StoredItem> {
  const [kind, provider, account, target] = ["kind", "provider", "account", "target"].map((key) =>
    fields.text(key),
  );
  return { kind, provider, account, target, payload: readPayload(fields) };
}

type FileType = RecordType | "lesson" | "run";

const ownFields: Partial<Record<FileType, (fields: Fields) => Partial<StoredItem>>> = {
  memory: (fields) => ({
    kind: fields.choice("kind", memoryKinds) ?? "observation",
    pinned: fields.flag("pinned"),
    observed: fields.date("observed"),
    ...readClaim(fields),
  }),
  fact: (fields) => ({
    kind: fields.choice("kind", factKinds) ?? "fact",
    occurred: fields.date("occurred"),
    ...readClaim(fields),
  }),
  action: (fields) => ({ ...readActionFields(fields), task: fields.text("task") }),
  task: (fields) => ({ ...readActionFields(fields), action: fields.text("action") }),
  proposal: (fields) => ({
    kind: fields.text("kind"),
    target: fields.text("target"),
    confidence: fields.number("confidence", 1),
    payload: readPayload(fields),
  }),
};

/** The record as it stands today, and when that next changes. */
function asOfNow({ ...item }: StoredItem): Pick<ParsedItem, "item" | "due"> {
  const now = iso(Date.now());
  if (item.startsAt !== undefined && item.startsAt <= now) item.startsAt = undefined;
  const endsAt = awaitsSuccessor(item) ? item.until : undefined;
  if (endsAt === undefined || endsAt > now) return { item, due: item.startsAt ?? endsAt };
  return { item: { ...item, status: "superseded", pinned: item.pinned && false } };
}

export function readRecord(type: FileType, file: ItemFile): ParsedItem {
  const { data, body, bodyLine, problem } = parseMarkdown(file.text);
  const fields = new Fields(data, problem ? [problem] : []);
  if (!file.text.startsWith("---")) fields.problems.push("It has no front matter.");
  const id = fields.text("id")?.toLowerCase() ?? "";
  const blankLines = /^\n*/.exec(body)?.[0].length ?? 0;
  const text = body.slice(blankLines).trimEnd();
  const standing = fields.standing(type);
  const own = ownFields[type]?.(fields) ?? {};
  const created = fields.date("created") ?? fields.date("date") ?? iso(file.modified);
  const changes = [created, fields.date("updated") ?? "", standing.decisions.at(-1)?.at ?? ""];
  const item: StoredItem = {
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
  };
  return {
    ...asOfNow(item),
    firstLine: bodyLine + blankLines,
    problem: fields.problems.join(" ") || undefined,
  };
}
