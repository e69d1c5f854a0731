import type { Session } from "../../core/access/session.js";
import { AcervoError, asWarning } from "../../errors.js";
import { loadGraph } from "./load-graph.js";

const ENTITIES_WORTH_CONSOLIDATING = 30;

export interface GraphStatus {
  entities: number;
  relationships: number;
  /** There from 30 entities on. */
  suggestion?: string;
}

export async function graphStatus(session: Session, brains: string[]): Promise<GraphStatus> {
  const status: GraphStatus = { entities: 0, relationships: 0 };
  for (const brain of brains) {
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
