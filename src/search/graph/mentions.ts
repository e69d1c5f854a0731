import { itemOf } from "../../core/items/lookup.js";
import { queryTerms } from "../../text/words/terms.js";
import type { Match } from "../present-hits.js";
import { type Asking, distinct, rankedWithin } from "./asking.js";
import type { Node } from "./graph-view.js";

/** How many passages are read to see whether they name an entity. */
const NAMING_DEPTH = 200;

interface Mention {
  match: Match;
  nodes: Node[];
}

/** Tells which of these entities a passage mentions, by its record or by its text. */
export function mentionsOf(nodes: Node[]): (match: Match) => Node[] {
  const declaring = new Map(
    nodes.map((node) => [node, new Set(node.entity.records.map(({ ref }) => ref))]),
  );
  const views = [...new Set(nodes.map(({ view }) => view))];
  return (match) => {
    const { brain, title } = itemOf(match);
    const view = views.find(({ graph }) => graph.brain === brain);
    if (!view) return [];
    const named = view.namedIn(`${match.speaker ?? title}\n${match.text}`);
    return nodes.filter(
      (node) =>
        node.view === view && (named.includes(node.entity) || declaring.get(node)?.has(match.ref)),
    );
  };
}

/** Passages that hold words of these names, those that also hold the query's words first. */
function holdingNames({ session, filter, question, limit }: Asking, nodes: Node[]) {
  const names = nodes.flatMap(({ entity }) => [entity.name, ...entity.aliases]);
  const terms = [...names.flatMap(queryTerms), ...question.words];
  const words = [...new Map(terms.map(({ word, forms }) => [word, forms])).values()];
  const depth = Math.max(NAMING_DEPTH, limit);
  return session.workspace.engine.passages.search(
    { filter, words, depth, periods: [], surroundings: 0 },
    ({ candidates }) => candidates.map(({ id, item }) => ({ id, item, score: 0 })),
  );
}

/** The passages that mention any of these entities, ranked by the query's words and meaning. */
export async function passagesMentioning(asking: Asking, nodes: Node[]): Promise<Mention[]> {
  if (nodes.length === 0) return [];
  const mentioned = mentionsOf(nodes);
  const naming = (await holdingNames(asking, nodes)).filter((one) => mentioned(one).length > 0);
  const declaring = nodes.flatMap(({ view, entity }) => view.recordsOf(entity).reverse());
  const items = [...naming.map(({ item }) => item), ...declaring.map(({ id }) => id)];
  return distinct([...(await rankedWithin(asking, items)), ...naming])
    .map((match) => ({ match, nodes: mentioned(match) }))
    .filter((mention) => mention.nodes.length > 0);
}
