import type { Workspace } from "../workspace/workspace.js";

export interface VectorState {
  passages: number;
  embedded: number;
  pending: number;
  model?: string;
  rebuilding: boolean;
}

export async function vectorState(workspace: Workspace): Promise<VectorState> {
  return { passages: await workspace.engine.passages.count(), embedded: 0, pending: 0, rebuilding: false };
}
