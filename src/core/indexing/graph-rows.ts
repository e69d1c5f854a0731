import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { Transaction } from "../../storage/engine.js";
import { digest } from "../../text/digest.js";
import type { Entity, StoredItem } from "../items/item.js";
import { isInForce } from "../items/life-cycles.js";
import { foldName } from "./fold-name.js";
import { nameBlocks } from "./similar-names.js";

/** The key in `meta` whose value changes whenever a graph may have. */
export const REVISION = "revision";
/** In characters. */
const EMBEDDED_OF_DESCRIPTION = 600;

/** Descriptions are passages of hidden items, filed under a name that no brain can have. */
export const descriptionsOf = (brain: string) => `entities:${brain}`;
const descriptionsAt = (path: string) => `entities:${path}`;

/** The `data` of such an item. A passage's line is its place in `names`. */
export interface Described {
  brain: string;
  names: string[];
}

export async function reviseGraph({ db }: Transaction): Promise<void> {
  const value = randomUUID();
  await db
    .insertInto("meta")
    .values({ key: REVISION, value })
    .onConflict((on) => on.column("key").doUpdateSet({ value }))
    .execute();
}

export const namesIn = ({ entities = [], relationships = [] }: StoredItem) => [
  ...entities.map(({ name }) => name),
  ...relationships.flatMap(({ source, target }) => [source, target]),
];

export const blockPrefix = (brain: string, block: string) => `${brain}\t${block}\t`;
export const aliasLabel = (brain: string, alias: string, name: string) =>
  `${brain}\t${foldName(alias)}\t${foldName(name)}`;

/** Labels by which a write finds the names near its own without reading the graph. */
export function graphLabels(item: StoredItem): { block: string[]; alias: string[] } {
  if (!isInForce(item)) return { block: [], alias: [] };
  const { brain, entities = [] } = item;
  return {
    block: [...new Set(namesIn(item))].flatMap((name) =>
      nameBlocks(name).map((block) => `${blockPrefix(brain, block)}${foldName(name)}\t${name}`),
    ),
    alias: entities.flatMap(({ name, aliases = [] }) =>
      aliases.map((alias) => aliasLabel(brain, alias, name)),
    ),
  };
}

export async function dropDescriptions(tx: Transaction, paths: string[]): Promise<void> {
  const ids: number[] = [];
  for (const path of paths) {
    const gone = tx.db.deleteFrom("items").where("path", "=", descriptionsAt(path));
    for (const { id } of await gone.returning("id").execute()) ids.push(id);
  }
  if (ids.length === 0) return;
  await tx.passages.remove(ids);
  tx.scrub();
}

/** Makes the described entities of the file at `path` the passages of its hidden item. */
export async function indexDescriptions(
  tx: Transaction,
  file: { path: string; brain: string; at: number },
  entities: Entity[],
): Promise<void> {
  const described = entities.filter((entity) => entity.description);
  if (described.length === 0) return dropDescriptions(tx, [file.path]);
  const { at } = file;
  const [path, brain] = [descriptionsAt(file.path), descriptionsOf(file.brain)];
  const ref = `entities:${digest(path)}`;
  const about: Described = { brain: file.brain, names: described.map(({ name }) => name) };
  const data = JSON.stringify(about);
  const blank = { author: "", title: "", category: "", gist: "", titledGist: "", fingerprint: "" };
  const standing = { type: "entities", status: "", inForce: 1, clash: 0, pinned: 0 };
  const { id } = await tx.db
    .insertInto("items")
    .values({ ...blank, ...standing, path, brain, ref, claim: ref, at, created: at, data })
    .onConflict((on) => on.column("path").doUpdateSet({ data }))
    .returning("id")
    .executeTakeFirstOrThrow();
  const passages = described.map(({ name, type = "", description: text = "" }, place) => ({
    text,
    at,
    lead: `${name}: `,
    reach: EMBEDDED_OF_DESCRIPTION,
    searchable: [name, type, text].join("\n"),
    lines: [place, place] as [number, number],
  }));
  if (await tx.passages.replace({ id, path, brain, inForce: true }, passages)) tx.scrub();
}

const optional = z.string().optional();

/** The entities in the text of an extraction file, or undefined if it is not one. */
export function extractedEntities(text: string): Entity[] | undefined {
  const entity = z.object({ name: z.string(), type: optional, description: optional });
  const shape = z.object({ parts: z.array(z.object({ entities: z.array(entity) })) });
  try {
    return shape.safeParse(JSON.parse(text)).data?.parts.flatMap((part) => part.entities);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
