import * as z from "zod";
import {
  extractedFolder,
  extractionPath,
  reportsPath,
  sourceIdAt,
  sourceIdOf,
} from "../../../core/formats/extraction-files.js";
import type { Entity, Relationship } from "../../../core/items/item.js";
import type { Workspace } from "../../../core/workspace/workspace.js";
import type { Change } from "../../../storage/engine.js";
import { decodeText } from "../../../text/decode.js";
import { digest } from "../../../text/digest.js";
import type { Community } from "../model.js";
import { passagesIn, type Source, sourcesOf } from "./sources.js";

const MOST_BYTES = 200_000_000;

const text = z.string().exactOptional();

/** What one request found. */
const partSchema = z.object({
  model: z.string(),
  /** Fingerprints of the passages that the model read. */
  passages: z.array(z.string()),
  entities: z.array(z.object({ name: z.string(), type: text, description: text })),
  relationships: z.array(
    z.object({ source: z.string(), target: z.string(), type: z.string(), description: text }),
  ),
});

const extractionSchema = z.object({
  source: z.string(),
  parts: z.array(partSchema),
});

const reportSchema = z.object({
  id: z.string(),
  level: z.int().min(0),
  parent: text,
  title: z.string(),
  report: z.string(),
  entities: z.array(z.string()),
  /** Of what the model was shown. */
  fingerprint: z.string(),
  /** The ids of the parts that it draws on. It goes when one of them does. */
  parts: z.array(z.string()),
});

export type Part = z.output<typeof partSchema>;
type Extraction = z.output<typeof extractionSchema>;
export type Report = z.output<typeof reportSchema>;

export interface Extracted extends Extraction {
  fingerprint: string;
  entities: Entity[];
  relationships: Relationship[];
}

export const partId = (source: string, part: Part) =>
  `${sourceIdOf(source)}-${digest(part.passages.join())}`;

export const jsonChange = (path: string, value: unknown): Change => ({
  kind: "write",
  path,
  content: `${JSON.stringify(value, null, 2)}\n`,
});

async function readJson<T>(workspace: Workspace, path: string, schema: z.ZodType<T>) {
  const document = await workspace.engine.documents.read(path, MOST_BYTES);
  if (!document) return undefined;
  try {
    return schema.parse(JSON.parse(decodeText(document.bytes)));
  } catch {
    workspace.warn(`${path} is damaged and is left out. The next extraction makes it again.`);
    return undefined;
  }
}

export const readExtraction = (workspace: Workspace, path: string) =>
  readJson(workspace, path, extractionSchema);

export async function readReports(workspace: Workspace, brain: string): Promise<Report[]> {
  const schema = z.object({ communities: z.array(reportSchema) });
  return (await readJson(workspace, reportsPath(brain), schema))?.communities ?? [];
}

/** The parts, of an extraction from an earlier version, whose passages the source still holds. */
export async function stillTrue(workspace: Workspace, source: Source, stored: Extraction) {
  const passages = await passagesIn(workspace.db, source);
  const held = new Set(passages.map(({ fingerprint }) => fingerprint));
  const parts = stored.parts.filter((part) => part.passages.every((one) => held.has(one)));
  return { ...stored, parts };
}

/** What a model found in the sources of a brain that are in force, in text that they still hold. */
export async function extractedOf(workspace: Workspace, brain: string): Promise<Extracted[]> {
  const paths = new Set(await workspace.engine.documents.list(extractedFolder(brain)));
  if (paths.size === 0) return [];
  const anyVersion = new Map([...paths].map((path) => [sourceIdAt(path), path]));
  const found: Extracted[] = [];
  for (const source of await sourcesOf(workspace.db, brain)) {
    const current = extractionPath(brain, source);
    const path = paths.has(current) ? current : anyVersion.get(sourceIdOf(source.ref));
    const read = source.inForce && path && (await readExtraction(workspace, path));
    if (!read) continue;
    const stored = path === current ? read : await stillTrue(workspace, source, read);
    found.push({
      ...stored,
      source: source.ref,
      fingerprint: source.fingerprint,
      entities: stored.parts.flatMap((part) => part.entities),
      relationships: stored.parts.flatMap((part) => part.relationships),
    });
  }
  return found;
}

export async function partsInForce(workspace: Workspace, brain: string): Promise<Set<string>> {
  const extracted = await extractedOf(workspace, brain);
  return new Set(extracted.flatMap(({ source, parts }) => parts.map((one) => partId(source, one))));
}

/** The communities whose reports draw only on sources in force. Level 0 is the broadest. */
export async function extractedCommunities(
  workspace: Workspace,
  brain: string,
): Promise<Community[]> {
  const reports = await readReports(workspace, brain);
  if (reports.length === 0) return [];
  const live = await partsInForce(workspace, brain);
  const shown = reports.filter(({ parts }) => parts.every((id) => live.has(id)));
  const ids = new Set(shown.map(({ id }) => id));
  return shown.map(({ id, level, parent, title, report, entities }) => ({
    id,
    brain,
    kind: "extracted",
    title,
    level,
    ...(parent !== undefined && ids.has(parent) && { parent }),
    entities,
    report,
  }));
}
