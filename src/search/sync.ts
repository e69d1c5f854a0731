import * as z from "zod";
import { type IndexProblem, indexProblems } from "../indexing/problems.js";
import { operation } from "../workspace/operation.js";

const syncInput = z.strictObject({ rebuild: z.boolean().optional() });
export type SyncInput = z.input<typeof syncInput>;
export interface SyncResult { indexed: number; embedded: number; pending: number; problems: IndexProblem[]; warnings: string[] }

export const sync = operation({ input: syncInput, onlyPeople: false,
  async run({ workspace }, { rebuild }): Promise<SyncResult> {
    const indexed = await (rebuild ? workspace.rebuild() : workspace.refresh(true));
    return { indexed, embedded: 0, pending: 0, problems: await indexProblems(workspace.db), warnings: [] };
  } });
