import { listedBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { alikeNames } from "../../core/indexing/similar-names.js";
import { AcervoError } from "../../errors.js";
import { entityNamed } from "./entity-names.js";
import { loadGraph } from "./load-graph.js";
import type { Graph, GraphEntity } from "./model.js";

/** The graphs that a call covers: that of the brain named, or else those of the project, or all. */
export async function listedGraphs(session: Session): Promise<Graph[]> {
  const brains = await listedBrains(session);
  return Promise.all(brains.map(({ name }) => loadGraph(session, name)));
}

function unknownEntity(graphs: Graph[], name: string): AcervoError {
  const near = graphs
    .flatMap((graph) => [...graph.entities.values()])
    .find((entity) => alikeNames(entity.name, name) > 0);
  return new AcervoError("not_found", `No record in force names an entity "${name}".`, {
    step: "find",
    subject: "entities",
    advice: near && `Did you mean "${near.name}"?`,
  });
}

export function requireEntity(graph: Graph, name: string): GraphEntity {
  const entity = entityNamed(graph, name);
  if (!entity) throw unknownEntity([graph], name);
  return entity;
}

/** The graphs that hold every one of these names. There is at least one. */
export async function graphsHolding(session: Session, names: string[]) {
  const graphs = await listedGraphs(session);
  const missing = names.find((name) => !graphs.some((graph) => entityNamed(graph, name)));
  if (missing !== undefined) throw unknownEntity(graphs, missing);
  const [first, ...others] = graphs.filter((graph) =>
    names.every((one) => entityNamed(graph, one)),
  );
  if (first) return [first, ...others] as const;
  throw new AcervoError("not_found", `No one brain holds both "${names.join('" and "')}".`, {
    step: "move",
    advice: "Each brain has a graph of its own.",
  });
}

export function inSeveralBrains(what: string, holders: readonly { brain: string }[]) {
  const brains = holders.map(({ brain }) => brain).join(", ");
  return new AcervoError("invalid_input", `More than one brain holds ${what}: ${brains}.`, {
    step: "name-brain",
  });
}

export async function graphHolding(session: Session, names: string[]): Promise<Graph> {
  const graphs = await graphsHolding(session, names);
  if (graphs.length > 1) throw inSeveralBrains(`"${names.join('" and "')}"`, graphs);
  return graphs[0];
}
