import * as z from "zod";
import { operation } from "../../../core/access/operation.js";
import type { Session } from "../../../core/access/session.js";
import type { StoredItem } from "../../../core/items/item.js";
import { refField } from "../../../core/workspace/input.js";
import { redactInput } from "../../../core/workspace/redact-input.js";
import { AcervoError } from "../../../errors.js";
import type { Change } from "../../../storage/engine.js";
import { type OpenItem, openRef } from "../../records/item-edits.js";
import { presentSaved } from "../../records/present.js";
import { reasonField } from "../../records/record-input.js";
import { requireStep, transition, type Verdict } from "../../records/transitions.js";
import { loadGraph } from "../load-graph.js";
import { mergeDuplicates } from "./duplicate-handler.js";
import { moveEntity, splitFolder } from "./folder-handlers.js";
import { discoverCommunity, mergeAliases } from "./graph-handlers.js";
import { OutdatedProposal, type ProposalHandler } from "./handler.js";
import { type Plan, type PlanOf, planOf, traceSchema } from "./plan.js";

const handlers: { [Kind in Plan["kind"]]: ProposalHandler<PlanOf<Kind>> } = {
  merge_aliases: mergeAliases,
  discover_community: discoverCommunity,
  move_entity: moveEntity,
  split_folder: splitFolder,
  merge_duplicates: mergeDuplicates,
};

const unreadable = (item: StoredItem) =>
  new AcervoError("invalid_input", `The kind or payload of ${item.ref} cannot be read.`, {
    step: "consolidate",
    advice: `Mend ${item.path} in an editor, or delete it.`,
  });

async function prepare(session: Session, proposal: StoredItem) {
  const plan = planOf(proposal);
  if (!plan) throw unreadable(proposal);
  const handler: ProposalHandler<Plan> = handlers[plan.kind];
  const graph = await loadGraph(session, proposal.brain);
  return { plan, handler, context: { session, proposal, graph } };
}

/** Any other reason for which it could not be accepted is for the person who tries to hear. */
export async function isOvertaken(session: Session, proposal: StoredItem): Promise<boolean> {
  try {
    const { plan, handler, context } = await prepare(session, proposal);
    await handler.apply(context, plan);
    return false;
  } catch (error) {
    if (error instanceof AcervoError) return error instanceof OutdatedProposal;
    throw error;
  }
}

/** The changes that accept a proposal of `consolidate`. */
export async function carryOut(
  session: Session,
  open: OpenItem,
  verdict: Verdict,
): Promise<Change[]> {
  requireStep(session, open.item, verdict.status);
  const { plan, handler, context } = await prepare(session, open.item);
  const { changes, trace } = await handler.apply(context, plan);
  const payload = JSON.stringify({ ...plan, kind: undefined, undo: trace });
  const own = await transition(session, open, { ...verdict, edit: { fields: { payload } } });
  return [...changes, ...own];
}

export const undoProposal = operation({
  input: z.strictObject({ ref: refField, reason: reasonField }),
  access: { onlyPeople: "write", to: "undo a proposal" },
  async run(session, { ref, reason }) {
    const undone = await session.store.write(async ({ store, save }) => {
      const open = await openRef(session, ref, ["proposal"]);
      const own = await transition(session, open, { status: "undone", reason });
      if (open.item.kind === "remove") {
        throw new AcervoError(
          "conflict",
          `${open.item.ref} removed ${open.item.target} for good, and no copy was kept.`,
          "Add it again, or restore its file from a backup.",
        );
      }
      const { plan, handler, context } = await prepare(session, open.item);
      const noted = z.object({ undo: traceSchema.default({}) }).safeParse(open.item.payload);
      if (!noted.success) throw unreadable(open.item);
      await save([...(await handler.undo(context, plan, noted.data.undo)), ...own]);
      return store.itemAt(open.item.path);
    });
    return presentSaved(session, undone, redactInput(session, reason ?? "").count);
  },
});
