import { foldName } from "../../../core/indexing/fold-name.js";
import { idOf } from "../../../core/items/refs.js";
import { type Decisions, decisionsChange, readDecisions } from "../graph-file.js";
import { type Deed, entityStillNamed, Overtaken, type Scene } from "./deed.js";
import { isDenseGroup } from "./find-groups.js";
import type { PlanOf } from "./plan.js";
import { Ties } from "./ties.js";

export const redecide = (
  { session, graph }: Scene,
  edit: (held: Decisions) => Partial<Decisions>,
) => decisionsChange(session.workspace, graph.brain, (held) => ({ ...held, ...edit(held) }));

export const decisionsIn = ({ session, graph }: Scene) =>
  readDecisions(session.workspace, graph.brain);

export const mergeAliases: Deed<PlanOf<"merge_aliases">> = {
  async apply(scene, plan) {
    const [keep, merge] = [entityStillNamed(scene, plan.keep), entityStillNamed(scene, plan.merge)];
    if (keep === merge)
      throw new Overtaken(scene, `"${plan.merge}" and "${plan.keep}" are already one entity`);
    for (const [name, entity] of [[plan.keep, keep] as const, [plan.merge, merge] as const]) {
      if (entity.key !== foldName(name))
        throw new Overtaken(scene, `"${name}" has become a name of "${entity.name}"`);
    }
    const added = { name: plan.merge, into: plan.keep };
    return { changes: await redecide(scene, ({ merges }) => ({ merges: [...merges, added] })) };
  },
  async undo(scene, plan) {
    const { merges } = await decisionsIn(scene);
    const rest = merges.filter(
      ({ name, into }) =>
        foldName(name) !== foldName(plan.merge) || foldName(into) !== foldName(plan.keep),
    );
    if (rest.length === merges.length)
      throw new Overtaken(scene, "graph.yaml no longer has its merge");
    return redecide(scene, () => ({ merges: rest }));
  },
};

export const discoverCommunity: Deed<PlanOf<"discover_community">> = {
  async apply(scene, { title, entities }) {
    const members = new Set(entities.map((name) => entityStillNamed(scene, name)));
    if (!isDenseGroup(Ties.of(scene.graph), members))
      throw new Overtaken(scene, "its entities no longer form a dense group across folders");
    const added = { id: idOf(scene.proposal.ref), title, entities };
    return {
      changes: await redecide(scene, ({ communities }) => ({
        communities: [...communities, added],
      })),
    };
  },
  async undo(scene, plan) {
    const { communities } = await decisionsIn(scene);
    const made = communities.find(({ id }) => id === idOf(scene.proposal.ref));
    if (made?.title !== plan.title || made.entities.join("\n") !== plan.entities.join("\n"))
      throw new Overtaken(scene, "its community has been edited or removed in graph.yaml");
    return redecide(scene, () => ({ communities: communities.filter((one) => one !== made) }));
  },
};
