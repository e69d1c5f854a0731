import type { Transaction } from "../../storage/engine.js";
import type { Tables } from "../../storage/tables.js";
import { fold } from "../../text/fold.js";
import { findLinks } from "../../text/links.js";
import { linkName } from "../../text/wikilink.js";
import { fingerprintOf, gistOf } from "../items/gist.js";
import type { ParsedItem, StoredItem } from "../items/item.js";
import { expiryOf, holdsNow, validity } from "../items/life-cycles.js";
import { namesOfPath, pathsOf } from "../items/link-names.js";
import { metadataLabels } from "../items/metadata.js";
import { splitRef } from "../items/refs.js";
import { isPersonConfirmed } from "../items/statements.js";
import { brainKey } from "../workspace/brain-key.js";
import { foldName } from "./fold-name.js";
import { dropDescriptions, graphLabels, indexDescriptions } from "./graph-rows.js";
import { indexPassages } from "./passages.js";
import { claimOf, type IdClashes, settleClaim } from "./shared-ids.js";
import { dropStatement, indexStatement } from "./statement-rows.js";

const ROWS_PER_INSERT = 1000;

function rowOf({ item, messages }: ParsedItem) {
  const valid = validity(item);
  const repeatable = !["note", "article", "conversation"].includes(item.type);
  return {
    path: item.path,
    ref: item.ref,
    claim: claimOf(item),
    clash: 0,
    type: item.type,
    brain: item.brain,
    status: item.status,
    inForce: Number(holdsNow(item)),
    author: item.author,
    title: item.title,
    category: item.category,
    kind: item.kind ?? null,
    scope: item.scope ?? null,
    subject: item.subject ?? null,
    project: item.project ?? null,
    confidence: item.confidence ?? null,
    pinned: Number(item.pinned ?? false),
    at: Date.parse(item.at),
    created: Date.parse(item.created),
    validFrom: valid?.from ?? null,
    validUntil: valid?.until ?? null,
    expires: expiryOf(item) ?? null,
    gist: repeatable ? gistOf(item.text) : "",
    titledGist: repeatable ? gistOf(`${item.title}\n${item.text}`) : "",
    fingerprint: messages ? "" : fingerprintOf(item.text),
    data: JSON.stringify(item),
  };
}

const isVouchedFor = (item: StoredItem) =>
  (item.type === "memory" || item.type === "fact") && holdsNow(item) && isPersonConfirmed(item);

function labelsOf(id: number, { item, aliases = [], origin }: ParsedItem): Tables["labels"][] {
  const related = item.relationships?.flatMap(({ source, target }) => [source, target]) ?? [];
  const declared =
    item.entities?.flatMap((entity) => [entity.name, ...(entity.aliases ?? [])]) ?? [];
  const label = (kind: Tables["labels"]["kind"], values: string[]) =>
    [...new Set(values)].map((value) => ({ item: id, kind, value }));
  const { block, alias } = graphLabels(item);
  return [
    ...label("block", block),
    ...label("alias", alias),
    ...label("brain", item.forBrain ? [brainKey(item.forBrain)] : []),
    ...label("confirmed", isVouchedFor(item) ? [item.brain] : []),
    ...label("tag", item.tags.map(fold)),
    ...label("metadata", metadataLabels(item.metadata)),
    ...label("entity", [...declared, ...related].map(foldName)),
    ...label("origin", origin ? [origin] : []),
    ...label("name", [
      ...pathsOf(item).flatMap(namesOfPath),
      ...[item.title, ...aliases].map(linkName),
    ]),
  ];
}

function linksOf(id: number, item: StoredItem): Tables["links"][] {
  const link = (kind: Tables["links"]["kind"], target: string | undefined, fingerprint?: string) =>
    target ? [{ item: id, kind, target, fingerprint: fingerprint ?? null }] : [];
  // A name stays a name until it is followed, since its target may be written later.
  const byName = (target: string) =>
    splitRef(target).type ? link("link", target) : link("wikilink", linkName(target));
  return [
    ...[...new Set([...item.links, ...findLinks(item.text)])].flatMap(byName),
    ...item.evidence.flatMap((cited) => link("evidence", cited.ref, cited.fingerprint)),
    ...link("supersedes", item.supersedes),
    ...link("target", item.target),
    ...link("subject", item.subject),
  ];
}

async function insertAll<Table extends "labels" | "links">(
  tx: Transaction,
  table: Table,
  rows: Tables[Table][],
) {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const batch = rows.slice(start, start + ROWS_PER_INSERT);
    await tx.db.insertInto<"labels" | "links">(table).values(batch).execute();
  }
}

async function dropRelated(tx: Transaction, id: number): Promise<void> {
  await tx.db.deleteFrom("labels").where("item", "=", id).execute();
  await tx.db.deleteFrom("links").where("item", "=", id).execute();
}

const rowAt = (tx: Transaction, path: string) =>
  tx.db.selectFrom("items").select(["id", "claim"]).where("path", "=", path).executeTakeFirst();

export async function indexItem(tx: Transaction, parsed: ParsedItem, clashes: IdClashes) {
  const row = rowOf(parsed);
  const earlier = await rowAt(tx, row.path);
  const { id } =
    earlier ??
    (await tx.db.insertInto("items").values(row).returning("id").executeTakeFirstOrThrow());
  if (earlier) {
    await tx.db.updateTable("items").set(row).where("id", "=", id).execute();
    await dropRelated(tx, id);
    if (earlier.claim !== row.claim) await settleClaim(tx, earlier.claim, clashes);
  }
  await insertAll(tx, "labels", labelsOf(id, parsed));
  await insertAll(tx, "links", linksOf(id, parsed.item));
  await indexPassages(tx, id, parsed, earlier === undefined);
  await indexStatement(tx.db, id, parsed.item, earlier === undefined);
  const entities = row.inForce ? parsed.item.entities : undefined;
  if (earlier || entities?.length) await indexDescriptions(tx, row, entities ?? []);
  const clash = await settleClaim(tx, row.claim, clashes);
  if (clash) clashes.warnings.push(clash);
  return id;
}

export async function dropItems(tx: Transaction, paths: string[], clashes: IdClashes) {
  await dropDescriptions(tx, paths);
  const ids: number[] = [];
  for (const path of paths) {
    const row = await rowAt(tx, path);
    if (!row) continue;
    ids.push(row.id);
    await dropRelated(tx, row.id);
    await dropStatement(tx.db, row.id);
    await tx.db.deleteFrom("items").where("id", "=", row.id).execute();
    await settleClaim(tx, row.claim, clashes);
  }
  if (ids.length === 0) return;
  await tx.passages.remove(ids);
  tx.scrub();
}
