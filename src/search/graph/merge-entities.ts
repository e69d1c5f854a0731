import * as z from "zod";
import { graphHolding, requireEntity } from "../../content/graph/find-entity.js";
import { decisionsChange } from "../../content/graph/graph-file.js";
import { loadGraph } from "../../content/graph/load-graph.js";
import { operation } from "../../core/access/operation.js";
import { foldName } from "../../core/indexing/fold-name.js";
import { AcervoError } from "../../errors.js";
import { type EntityDetail, entityDetail, entityName } from "./entities.js";

export const mergeEntities = operation({
  input: z.strictObject({ name: entityName, into: entityName }),
  access: { onlyPeople: "write", to: "merge entities" },
  async run(session, { name, into }): Promise<EntityDetail> {
    const { workspace } = session;
    const brain = await session.store.write(async ({ save }) => {
      const graph = await graphHolding(session, [name, into]);
      const [from, to] = [requireEntity(graph, name), requireEntity(graph, into)];
      if (from === to) {
        throw new AcervoError(
          "conflict",
          `"${name}" and "${into}" are already one entity, "${to.name}".`,
          { step: "command", subject: "entities similar NAME", advice: "Name two entities." },
        );
      }
      const changes = await decisionsChange(workspace, graph.brain, (decisions) => ({
        ...decisions,
        merges: [...decisions.merges, { name: from.name, into: to.name }],
      }));
      await save(changes);
      return graph.brain;
    });
    const graph = await loadGraph(session, brain);
    return entityDetail(session, graph, requireEntity(graph, into));
  },
});

export const unmergeEntity = operation({
  input: z.strictObject({ name: entityName }),
  access: { onlyPeople: "write", to: "undo a merge" },
  async run(session, { name }): Promise<EntityDetail> {
    const { workspace } = session;
    const { brain, before } = await session.store.write(async ({ save }) => {
      const graph = await graphHolding(session, [name]);
      const changes = await decisionsChange(workspace, graph.brain, (decisions) => ({
        ...decisions,
        merges: decisions.merges.filter((merge) => foldName(merge.name) !== foldName(name)),
      }));
      if (changes.length === 0) {
        throw new AcervoError(
          "not_found",
          `"${name}" has not been merged into another entity.`,
          "Name the one that was merged away. An alias that a record declares goes by editing that record.",
        );
      }
      await save(changes);
      return { brain: graph.brain, before: requireEntity(graph, name) };
    });
    const graph = await loadGraph(session, brain);
    // No record may name it any more.
    const left = graph.names.has(foldName(name)) ? name : before.name;
    return entityDetail(session, graph, requireEntity(graph, left));
  },
});
