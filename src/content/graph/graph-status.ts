import type { Session } from "../../core/access/session.js";
import { resultsFolder } from "../../core/formats/extraction-files.js";
import { AcervoError, asWarning } from "../../errors.js";
import { loadGraph } from "./load-graph.js";

const ENTITIES_WORTH_CONSOLIDATING = 30;

export interface GraphStatus {
  entities: number;
  relationships: number;
  /** There from 30 entities on. */
  suggestion?: string;
}

/** Those in which a record names an entity, or a model has extracted any. */
async function brainsWithGraph({ store }: Session): Promise<Set<string>> {
  const naming = store.db.selectFrom("labels").select("item").where("kind", "=", "entity");
  const declared = await (await store.items())
    .select("brain")
    .distinct()
    .where("id", "in", naming)
    .execute();
  const folders = await store.db
    .selectFrom("documents")
    .select("folder")
    .distinct()
    .where("folder", "like", resultsFolder("%"))
    .execute();
  return new Set([
    ...declared.map(({ brain }) => brain),
    ...folders.map(({ folder }) => folder.split("/")[1] ?? ""),
  ]);
}

export async function graphStatus(session: Session, brains: string[]): Promise<GraphStatus> {
  const status: GraphStatus = { entities: 0, relationships: 0 };
  const withGraph = await brainsWithGraph(session);
  for (const brain of brains.filter((name) => withGraph.has(name))) {
    try {
      const { entities, edges } = await loadGraph(session, brain);
      status.entities += entities.size;
      status.relationships += edges.length;
    } catch (error) {
      if (!(error instanceof AcervoError)) throw error;
      session.workspace.warn(asWarning(error));
    }
  }
  if (status.entities < ENTITIES_WORTH_CONSOLIDATING) return status;
  return { ...status, suggestion: "Run `acervo consolidate` to see what could be tidied." };
}
