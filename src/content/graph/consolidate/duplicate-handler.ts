import { lifeCycles } from "../../../core/items/life-cycles.js";
import { digest } from "../../../text/digest.js";
import { editItem, openItem } from "../../records/item-edits.js";
import { absorb, identity, LISTS, listOf } from "../../records/merge-repeat.js";
import { recordDecision, transition } from "../../records/transitions.js";
import { saySame } from "./find-duplicates.js";
import { findInBrain, OutdatedProposal, type ProposalHandler, requireInForce } from "./handler.js";
import type { PlanOf } from "./plan.js";

export const mergeDuplicates: ProposalHandler<PlanOf<"merge_duplicates">> = {
  async apply(context, plan) {
    const { session, proposal } = context;
    const keep = await openItem(session.workspace, await requireInForce(context, plan.keep));
    const merge = await openItem(session.workspace, await requireInForce(context, plan.merge));
    if (
      keep.item.ref === merge.item.ref ||
      !(await saySame(session, keep.item, merge.item, context.graph))
    )
      throw new OutdatedProposal(context, `${plan.keep} and ${plan.merge} no longer say the same`);
    const { gains, grown, pinned } = absorb(keep, merge.item);
    const retired = await transition(session, merge, {
      status: "superseded",
      reason: `Merged by ${proposal.ref}.`,
      edit: { fields: { supersededBy: keep.item.ref, until: new Date().toISOString() } },
    });
    const lengths = Object.fromEntries(grown.map(([key]) => [key, listOf(keep.item, key).length]));
    const trace = { lengths, digest: digest(identity(grown)), pinned };
    return { changes: [...gains, ...retired], trace };
  },
  async undo(context, plan, { lengths = {}, digest: left, pinned }) {
    const { session, proposal } = context;
    const found = await findInBrain(context, plan.merge);
    const status = found && lifeCycles[found.type].inForce;
    if (!status || found.status !== "superseded" || found.supersededBy !== plan.keep)
      throw new OutdatedProposal(context, `${plan.merge} has been changed or removed`);
    const keep = await openItem(session.workspace, await requireInForce(context, plan.keep));
    const grown = LISTS.filter((key) => key in lengths).map(
      (key) => [key, listOf(keep.item, key)] as const,
    );
    if (digest(identity(grown)) !== left)
      throw new OutdatedProposal(context, `what ${plan.keep} gained has been changed since`);
    const cut = grown.map(([key, list]) => [
      key,
      lengths[key] ? list.slice(0, lengths[key]) : undefined,
    ]);
    const fields = { ...Object.fromEntries(cut), ...(pinned && { pinned: undefined }) };
    const restored = await recordDecision(session, await openItem(session.workspace, found), {
      status,
      reason: `${proposal.ref} was undone.`,
      edit: { fields: { supersededBy: undefined, until: undefined } },
    });
    return [...(Object.keys(fields).length > 0 ? editItem(keep, { fields }) : []), ...restored];
  },
};
