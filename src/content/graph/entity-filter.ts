import { type ExpressionBuilder, expressionBuilder } from "kysely";
import type { Session } from "../../core/access/session.js";
import { foldName } from "../../core/indexing/fold-name.js";
import type { Tables } from "../../storage/tables.js";
import { entityNamed } from "./entity-names.js";
import { loadGraph } from "./load-graph.js";

/** Admits the items that name an entity in any way: by an alias, a merged name or an extraction. */
export async function namingEntity(session: Session, brains: string[], name: string) {
  const eb: ExpressionBuilder<Tables, "items"> = expressionBuilder();
  const labelled = (names: string[]) =>
    eb(
      "id",
      "in",
      eb
        .selectFrom("labels")
        .select("item")
        .where("labels.kind", "=", "entity")
        .where("value", "in", names),
    );
  const ways = [labelled([foldName(name)])];
  for (const brain of brains) {
    const graph = await loadGraph(session, brain);
    const entity = entityNamed(graph, name);
    if (!entity) continue;
    // Labels also find the records that are not in force, for a search that asks for those.
    const names = [...graph.names].filter(([, key]) => key === entity.key).map(([one]) => one);
    ways.push(eb.and([eb("brain", "=", brain), labelled(names)]));
    const sources = entity.records.filter(({ ref }) => !/^(memory|fact):/.test(ref));
    // Literals, as there may be more than a statement can have parameters.
    const ids = sources.map(({ id }) => eb.lit(id));
    if (ids.length > 0) ways.push(eb("id", "in", ids));
  }
  return eb.or(ways);
}
