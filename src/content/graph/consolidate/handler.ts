import type { Session } from "../../../core/access/session.js";
import type { StoredItem } from "../../../core/items/item.js";
import { isInForce } from "../../../core/items/life-cycles.js";
import { findExactly } from "../../../core/items/lookup.js";
import { AcervoError } from "../../../errors.js";
import type { Change } from "../../../storage/engine.js";
import { entityNamed } from "../entity-names.js";
import type { Graph, GraphEntity } from "../model.js";
import type { Trace } from "./plan.js";

export interface ProposalContext {
  session: Session;
  proposal: StoredItem;
  graph: Graph;
}

/** How one kind of proposal is carried out and taken back. Neither saves anything itself. */
export interface ProposalHandler<Plan> {
  apply(context: ProposalContext, plan: Plan): Promise<{ changes: Change[]; trace?: Trace }>;
  undo(context: ProposalContext, plan: Plan, trace: Trace): Promise<Change[]>;
}

/** What a proposal rests on has changed, so it can no longer be accepted or undone. */
export class OutdatedProposal extends AcervoError {
  constructor({ proposal: { ref, status } }: ProposalContext, cause: string) {
    const hint =
      status === "proposed"
        ? ({ step: "consolidate", advice: "Nothing was changed." } as const)
        : "Nothing was changed. Take back the later change first.";
    super("conflict", `${ref} has been overtaken: ${cause}.`, hint);
  }
}

export function entityStillNamed(context: ProposalContext, name: string): GraphEntity {
  const entity = entityNamed(context.graph, name);
  if (!entity) throw new OutdatedProposal(context, `no record in force names "${name}" any more`);
  return entity;
}

export async function findInBrain({ session, graph }: ProposalContext, ref: string) {
  const item = await findExactly(session, ref, graph.brain);
  return item?.brain === graph.brain ? item : undefined;
}

export async function requireInForce(context: ProposalContext, ref: string): Promise<StoredItem> {
  const item = await findInBrain(context, ref);
  if (!item) throw new OutdatedProposal(context, `${ref} is no longer in this brain`);
  if (!isInForce(item)) throw new OutdatedProposal(context, `${ref} is now ${item.status}`);
  return item;
}
