import { foldName } from "../../core/indexing/fold-name.js";
import { aliasLabel, blockPrefix, namesIn } from "../../core/indexing/graph-rows.js";
import { alikeNames, nameBlocks } from "../../core/indexing/similar-names.js";
import type { StoredItem } from "../../core/items/item.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError, asWarning } from "../../errors.js";
import { brainFolder, GRAPH_FILE } from "../../storage/layout.js";
import type { Database } from "../../storage/tables.js";
import { canonicalNames } from "./canonical-names.js";

/** With these two limits, the cost does not grow with the store. */
const NAMES_PER_BLOCK = 12;
const MOST_HINTS = 10;

/** A name that a write declared, and an entity already there that it may be the same as. */
export interface CloseName {
  name: string;
  existing: string;
}

/** Steps from name to name, however many records hold each. */
async function namesInBlock(db: Database, prefix: string): Promise<string[]> {
  const names: string[] = [];
  for (let after = prefix; names.length < NAMES_PER_BLOCK; ) {
    const row = await db
      .selectFrom("labels")
      .select("value")
      .where("kind", "=", "block")
      .where("value", ">", after)
      .orderBy("value")
      .limit(1)
      .executeTakeFirst();
    if (!row?.value.startsWith(prefix)) break;
    after = row.value;
    names.push(after.slice(after.lastIndexOf("\t") + 1));
  }
  return names;
}

async function areAliases(db: Database, brain: string, { name, existing }: CloseName) {
  const row = await db
    .selectFrom("labels")
    .select("item")
    .where("kind", "=", "alias")
    .where("value", "in", [aliasLabel(brain, name, existing), aliasLabel(brain, existing, name)])
    .limit(1)
    .executeTakeFirst();
  return row !== undefined;
}

async function mergesOf(workspace: Workspace, brain: string) {
  if (!(await workspace.engine.documents.stamp(`${brainFolder(brain)}/${GRAPH_FILE}`))) return [];
  try {
    return (await (await import("./graph-file.js")).readDecisions(workspace, brain)).merges;
  } catch (error) {
    // The record is saved by now, so its receipt must not fail.
    if (!(error instanceof AcervoError)) throw error;
    workspace.warn(asWarning(error));
    return [];
  }
}

/** The entities in force whose names are close to those that an item declares. */
export async function closeNames(workspace: Workspace, item: StoredItem): Promise<CloseName[]> {
  const { db } = workspace;
  const { brain, entities = [] } = item;
  const declared = new Map(namesIn(item).map((name) => [foldName(name), name]));
  const close = new Map<string, CloseName>();
  for (const [key, name] of declared) {
    for (const block of nameBlocks(name)) {
      for (const existing of await namesInBlock(db, blockPrefix(brain, block))) {
        if (declared.has(foldName(existing)) || alikeNames(name, existing) === 0) continue;
        const pair = { name, existing };
        if (!(await areAliases(db, brain, pair))) close.set(`${key}\t${foldName(existing)}`, pair);
      }
    }
  }
  if (close.size === 0) return [];
  const keyOf = canonicalNames(entities, await mergesOf(workspace, brain));
  return [...close.values()]
    .filter(({ name, existing }) => keyOf(name) !== keyOf(existing))
    .slice(0, MOST_HINTS);
}
