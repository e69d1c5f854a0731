import { itemOf } from "../../core/items/lookup.js";
import type { Match } from "../present-hits.js";
import { readQuestion } from "../question.js";
import { type Asking, shareOf } from "./asking.js";
import type { GraphView, Node } from "./graph-view.js";
import { nearestEntities } from "./nearest-entities.js";

const MOST_SEEDS = 8;
/** Filters may rule out most of the nearest entities, so many more are asked for. */
const NEAREST = 200;
/** How many of the best passages lend their entities. */
const LEADING_PASSAGES = 3;
/** What an entity counts for at most if the query does not name it. */
const UNNAMED = 0.8;
/** Entities further than this behind the nearest are left out. */
const MARGIN = 0.15;

/** The entities that the query names. A name made of stop words counts only if it is all there is. */
function named({ query, question }: Asking, views: GraphView[]): Node[] {
  const asked = new Set(question.words.map(({ word }) => word));
  return views.flatMap((view) =>
    view
      .namedIn(query)
      .filter(({ name, aliases }) =>
        [name, ...aliases].some((one) => readQuestion(one, 0).words.some((w) => asked.has(w.word))),
      )
      .map((entity) => ({ view, entity, weight: 1 })),
  );
}

async function nearest({ session, query }: Asking, views: GraphView[]): Promise<Node[]> {
  const graphs = views.map(({ graph }) => graph);
  const found = await nearestEntities(session.workspace, graphs, query, NEAREST);
  return found.flatMap(({ brain, key, score }) => {
    const view = views.find(({ graph }) => graph.brain === brain);
    const entity = view?.entity(key);
    return view && entity ? [{ view, entity, weight: UNNAMED * Math.min(1, score) }] : [];
  });
}

function ofLeadingPassages(best: Match[], views: GraphView[]): Node[] {
  return best.slice(0, LEADING_PASSAGES).flatMap((match) => {
    const { brain, entities = [] } = itemOf(match);
    const view = views.find(({ graph }) => graph.brain === brain);
    const text = [match.text, ...entities.map(({ name }) => name)].join("\n");
    const weight = (UNNAMED * shareOf(match, best)) / 2;
    return view?.namedIn(text).map((entity) => ({ view, entity, weight })) ?? [];
  });
}

/** Each entity once, at its greatest weight, the heaviest first. */
export function heaviest(nodes: Node[], most: number): Node[] {
  const seen = new Set<Node["entity"]>();
  return nodes
    .toSorted((a, b) => b.weight - a.weight)
    .filter(({ entity }) => !seen.has(entity) && seen.add(entity))
    .slice(0, most);
}

/** The entities that the query names or, if it names none, those nearest to it. */
export async function seedsOf(asking: Asking, views: GraphView[], best: Match[]): Promise<Node[]> {
  const peopled = views.filter(({ graph }) => graph.entities.size > 0);
  if (peopled.length === 0) return [];
  const inQuery = named(asking, peopled);
  if (inQuery.length > 0) return inQuery.slice(0, MOST_SEEDS);
  const near = [...(await nearest(asking, peopled)), ...ofLeadingPassages(best, peopled)];
  const seeds = heaviest(near, MOST_SEEDS);
  return seeds.filter(({ weight }) => weight >= (seeds[0]?.weight ?? 0) - MARGIN);
}
