import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { AcervoError } from "../../errors.js";
import { exportGraph } from "./export-graph.js";
import { toGraphml } from "./graphml.js";

const saveOptions = z.strictObject({
  /** Without it, a name that ends in .json gives JSON, and any other GraphML. */
  format: z.enum(["graphml", "json"]).optional(),
  /** Replaces the file if it exists. */
  force: z.boolean().default(false),
});

export type GraphSaveOptions = z.input<typeof saveOptions>;

export interface SavedGraph {
  path: string;
  format: "graphml" | "json";
  entities: number;
  relationships: number;
}

function checkTarget(path: string, force: boolean): void {
  if (!existsSync(path)) return;
  if (!statSync(path).isFile()) {
    throw new AcervoError("invalid_input", `${path} is not a file.`, "Name one, as graph.graphml.");
  }
  if (force) return;
  throw new AcervoError("conflict", `${path} already exists.`, { step: "rename-file" });
}

export const saveGraph = operation({
  input: saveOptions.extend({ path: z.string().regex(/^[^\0]+$/) }),
  access: { onlyPeople: "manage", to: "write the graph to a file" },
  async run(session, input): Promise<SavedGraph> {
    const path = resolve(input.path);
    const format = input.format ?? (/\.json$/i.test(path) ? "json" : "graphml");
    checkTarget(path, input.force);
    const graph = await exportGraph(session, {});
    const text = format === "json" ? JSON.stringify(graph, null, 2) : toGraphml(graph);
    await mkdir(dirname(path), { recursive: true });
    const staged = join(dirname(path), `.${randomUUID()}.part`);
    try {
      await writeFile(staged, `${text}\n`, { mode: 0o600 });
      await rename(staged, path);
    } finally {
      await rm(staged, { force: true });
    }
    const { entities, relationships } = graph;
    return { path, format, entities: entities.length, relationships: relationships.length };
  },
});

export const exportGraphml = operation({
  input: exportGraph.input,
  access: { agentsToo: "read" },
  run: async (session, input) => toGraphml(await exportGraph(session, input)),
});
