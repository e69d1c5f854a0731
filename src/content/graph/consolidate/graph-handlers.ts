import { foldName } from "../../../core/indexing/fold-name.js";
import { idOf } from "../../../core/items/refs.js";
import { type Decisions, decisionsChange, readDecisions } from "../graph-file.js";
import { isDenseGroup } from "./find-groups.js";
import {
  entityStillNamed,
  OutdatedProposal,
  type ProposalContext,
  type ProposalHandler,
} from "./handler.js";
import type { PlanOf } from "./plan.js";
import { Ties } from "./ties.js";

export const redecide = (
  { session, graph }: ProposalContext,
  edit: (held: Decisions) => Partial<Decisions>,
) => decisionsChange(session.workspace, graph.brain, (held) => ({ ...held, ...edit(held) }));

export const decisionsIn = ({ session, graph }: ProposalContext) =>
  readDecisions(session.workspace, graph.brain);

export const mergeAliases: ProposalHandler<PlanOf<"merge_aliases">> = {
  async apply(context, plan) {
    const [keep, merge] = [
      entityStillNamed(context, plan.keep),
      entityStillNamed(context, plan.merge),
    ];
    if (keep === merge)
      throw new OutdatedProposal(
        context,
        `"${plan.merge}" and "${plan.keep}" are already one entity`,
      );
    for (const [name, entity] of [[plan.keep, keep] as const, [plan.merge, merge] as const]) {
      if (entity.key !== foldName(name))
        throw new OutdatedProposal(context, `"${name}" has become a name of "${entity.name}"`);
    }
    const added = { name: plan.merge, into: plan.keep };
    return { changes: await redecide(context, ({ merges }) => ({ merges: [...merges, added] })) };
  },
  async undo(context, plan) {
    const { merges } = await decisionsIn(context);
    const rest = merges.filter(
      ({ name, into }) =>
        foldName(name) !== foldName(plan.merge) || foldName(into) !== foldName(plan.keep),
    );
    if (rest.length === merges.length)
      throw new OutdatedProposal(context, "graph.yaml no longer has its merge");
    return redecide(context, () => ({ merges: rest }));
  },
};

export const discoverCommunity: ProposalHandler<PlanOf<"discover_community">> = {
  async apply(context, { title, entities }) {
    const members = new Set(entities.map((name) => entityStillNamed(context, name)));
    if (!isDenseGroup(Ties.of(context.graph), members))
      throw new OutdatedProposal(
        context,
        "its entities no longer form a dense group across folders",
      );
    const added = { id: idOf(context.proposal.ref), title, entities };
    return {
      changes: await redecide(context, ({ communities }) => ({
        communities: [...communities, added],
      })),
    };
  },
  async undo(context, plan) {
    const { communities } = await decisionsIn(context);
    const made = communities.find(({ id }) => id === idOf(context.proposal.ref));
    if (made?.title !== plan.title || made.entities.join("\n") !== plan.entities.join("\n"))
      throw new OutdatedProposal(context, "its community has been edited or removed in graph.yaml");
    return redecide(context, () => ({ communities: communities.filter((one) => one !== made) }));
  },
};
