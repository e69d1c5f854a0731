import type { Workspace } from "../workspace/workspace.js";

export interface VectorState {
  passages: number;
  embedded: number;
  /** Passages that wait for a vector. None do while vectors are turned off. */
  pending: number;
  model?: string;
  /** The model changed, and not every vector has been made again. */
  rebuilding: boolean;
}

/** How far the vectors have got. Loads no model. */
export async function vectorState(workspace: Workspace): Promise<VectorState> {
  const embedder = await workspace.embedder();
  const stored = await workspace.engine.passages.model();
  const { passages, pending, rebuilding } = await workspace.engine.passages.counts();
  if (!embedder) return { passages, embedded: passages - pending, pending: 0, rebuilding: false };
  const model = embedder.id;
  if (stored && stored.id !== model) {
    return { passages, embedded: 0, pending: passages, model, rebuilding: passages > 0 };
  }
  return { passages, embedded: passages - pending, pending, model, rebuilding };
}
