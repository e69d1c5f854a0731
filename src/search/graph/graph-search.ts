import { isHistory } from "../../core/access/history-scope.js";
import { byScore } from "../spread-out.js";
import type { Asking } from "./asking.js";
import { ranked, SPAN } from "./asking.js";
import { cascade } from "./cascade.js";
import type { GraphFindings } from "./findings.js";
import { describe } from "./findings.js";
import { global } from "./global.js";
import type { Node } from "./graph-view.js";
import { type GraphView, viewOf } from "./graph-view.js";
import { passagesMentioning } from "./mentions.js";
import { stepsFrom } from "./neighbours.js";
import { seedsOf } from "./seeds.js";

const NO_ENTITY =
  "No entity is near this query. The cascade mode also finds passages that name none.";
/** What mentioning all of the entities adds to a passage's score. */
const ALL_MENTIONED = SPAN / 2;

const weightOf = (nodes: Node[]) => nodes.reduce((sum, { weight }) => sum + weight, 0);

/** The entities nearest the query, their relationships, and the passages that mention them. */
async function local(asking: Asking, views: GraphView[]): Promise<GraphFindings> {
  const best = await ranked(asking);
  const seeds = await seedsOf(asking, views, best);
  const matches = (await passagesMentioning(asking, seeds)).map(({ match, nodes }) => ({
    ...match,
    score: match.score + (ALL_MENTIONED * weightOf(nodes)) / (weightOf(seeds) || 1),
  }));
  return {
    matches: matches.sort(byScore).slice(0, asking.limit),
    beside: await describe(asking.session, seeds, stepsFrom(seeds, best)),
    warnings: seeds.length > 0 ? [] : [NO_ENTITY],
  };
}

const modes = { local, cascade, global };

export async function searchGraph(
  mode: keyof typeof modes,
  asking: Asking,
  brains: string[],
): Promise<GraphFindings> {
  const views: GraphView[] = [];
  for (const brain of brains.filter((name) => !isHistory(name))) {
    views.push(await viewOf(asking, brain));
  }
  return modes[mode](asking, views);
}
