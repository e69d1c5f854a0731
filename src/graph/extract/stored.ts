import * as z from "zod";
import type { Entity, Relationship } from "../../records/item.js";
import type { Change } from "../../storage/engine.js";
import { decodeText } from "../../text/decode.js";
import { digest } from "../../text/digest.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Community } from "../model.js";
import { extractedFolder, extractionPath, reportsPath } from "./layout.js";
import { sourcesOf } from "./sources.js";

const MOST_BYTES = 200_000_000;

const text = z.string().exactOptional();

/** What one request found. */
const partSchema = z.object({
  /** Fingerprints of the passages that the model read. */
  passages: z.array(z.string()),
  entities: z.array(z.object({ name: z.string(), type: text, description: text })),
  relationships: z.array(
    z.object({ source: z.string(), target: z.string(), type: z.string(), description: text }),
  ),
});

const extractionSchema = z.object({
  source: z.string(),
  model: z.string(),
  /** False while some of the source has not been read. */
  complete: z.boolean(),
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
export type Extraction = z.output<typeof extractionSchema>;
export type Report = z.output<typeof reportSchema>;

export interface Extracted extends Extraction {
  fingerprint: string;
  entities: Entity[];
  relationships: Relationship[];
}

export const partId = (source: string, part: Part) => digest([source, ...part.passages].join("\0"));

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
    workspace.warn(`${path} is damaged and is left out. \`acervo graph extract\` makes it again.`);
    return undefined;
  }
}

export const readExtraction = (workspace: Workspace, path: string) =>
  readJson(workspace, path, extractionSchema);

export async function readReports(workspace: Workspace, brain: string): Promise<Report[]> {
  const schema = z.object({ communities: z.array(reportSchema) });
  return (await readJson(workspace, reportsPath(brain), schema))?.communities ?? [];
}

/** What a model found in the sources of a brain that are in force. */
export async function extractedOf(workspace: Workspace, brain: string): Promise<Extracted[]> {
  const paths = new Set(await workspace.engine.documents.list(extractedFolder(brain)));
  if (paths.size === 0) return [];
  const found: Extracted[] = [];
  for (const source of await sourcesOf(workspace.db, brain)) {
    const path = extractionPath(brain, source);
    const stored = source.inForce && paths.has(path) && (await readExtraction(workspace, path));
    if (!stored) continue;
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

/** The communities whose reports draw only on sources in force. Level 0 is the broadest. */
export async function extractedCommunities(
  workspace: Workspace,
  brain: string,
): Promise<Community[]> {
  const reports = await readReports(workspace, brain);
  if (reports.length === 0) return [];
  const extracted = await extractedOf(workspace, brain);
  const live = new Set(
    extracted.flatMap((one) => one.parts.map((part) => partId(one.source, part))),
  );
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
