import * as z from "zod";
import type { Entity } from "../../core/items/item.js";
import { limits } from "../../limits.js";
import { requireNoMarkers } from "../records/new-record.js";
import { textOfFile } from "./export-pages.js";
import { type ImportedMemory, saveMemories } from "./memory-saver.js";
import type { StoreImport } from "./store-import.js";

const name = z
  .string()
  .overwrite((text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim())
  .min(1);
const entity = z.object({
  name,
  entityType: z.string().trim().nullish(),
  observations: z.array(z.string().trim()).nullish(),
});
const relation = z.object({ from: name, to: name, relationType: name });
const entry = z.union([entity, relation]);
/** What the server's read_graph tool returns, which people also save. */
const graph = z.object({ entities: z.array(z.unknown()), relations: z.array(z.unknown()) });

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Each value in the file, with what to call it if it is at fault. */
function valuesOf(text: string): [string, unknown][] {
  const json = parseJson(text);
  const whole = graph.safeParse(json).data;
  const list = whole ? [...whole.entities, ...whole.relations] : json;
  if (Array.isArray(list)) return list.map((value, index) => [`Entry ${index + 1}`, value]);
  return text
    .split("\n")
    .flatMap((line, index) =>
      line.trim() ? [[`Line ${index + 1}`, parseJson(line.trim().replace(/,$/, ""))]] : [],
    );
}

/** The reference MCP memory server's store: a memory for each observation and each relation. */
export async function importMcpMemory(work: StoreImport): Promise<void> {
  const entries: z.output<typeof entry>[] = [];
  const text = await textOfFile(work.entry, limits.documentBytes);
  requireNoMarkers(text);
  for (const [where, value] of valuesOf(text)) {
    const { data } = entry.safeParse(value);
    const fault =
      value === undefined ? "valid JSON" : "an entity or relation of an MCP memory store";
    if (data) entries.push(data);
    else work.tally.skipped.push({ path: work.entry.path, reason: `${where} is not ${fault}.` });
  }
  const types = new Map(entries.flatMap((e) => ("name" in e ? [[e.name, e.entityType]] : [])));
  const entityOf = (called: string): Entity => {
    const type = types.get(called);
    return { name: called, ...(type && { type }) };
  };
  const memories = entries.flatMap((found): ImportedMemory[] => {
    const kind = "observation";
    if ("name" in found) {
      const said = found.observations?.filter(Boolean) ?? [];
      return (said.length > 0 ? said : [found.entityType || "entity"]).map((observation) => ({
        kind,
        text: `${found.name}: ${observation}`,
        entities: [entityOf(found.name)],
      }));
    }
    const { from: source, to: target, relationType: type } = found;
    const text = `${source} ${type.replaceAll("_", " ")} ${target}`;
    const entities = [...new Set([source, target])].map(entityOf);
    return [{ kind, text, entities, relationships: [{ source, target, type }] }];
  });
  await saveMemories(work, "mcp-memory", memories);
}
