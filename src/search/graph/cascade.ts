import { queryTerms, textTerms } from "../../text/words/terms.js";
import { prepareMeaning } from "../meaning.js";
import type { Match } from "../present-hits.js";
import { byScore } from "../spread-out.js";
import { type Asking, distinct, ranked, SPAN, shareOf } from "./asking.js";
import { describe, type GraphFindings } from "./findings.js";
import type { GraphView, Node } from "./graph-view.js";
import { mentionsOf, passagesMentioning } from "./mentions.js";
import { stepsFrom } from "./neighbours.js";
import { heaviest, seedsOf } from "./seeds.js";

const MOST_NEIGHBOURS = 12;
/** How near to the best hit a neighbour's passage can come, from 0 to 1. */
const SECOND_HOP = 0.98;
/** The same for a seed's passage that the query's words and meaning missed. */
const FIRST_HOP = 0.3;

const heaviestOf = (nodes: Node[]) => Math.max(0, ...nodes.map(({ weight }) => weight));

/**
 * What is left to ask once the seeds' names and the words of their best passage are taken out:
 * "Where does the lead of Falcon live?" after "Dana leads Falcon" is "Where does the of live?".
 * Undefined if that passage holds the whole question.
 */
async function restOfQuestion(
  asking: Asking,
  seeds: Node[],
  first: Match | undefined,
): Promise<Asking | undefined> {
  const names = seeds.flatMap(({ entity }) => [entity.name, ...entity.aliases]);
  const answered = new Set(textTerms([...names, first?.text ?? ""].join("\n")).terms);
  const isOpen = ({ forms }: { forms: string[] }) => !forms.some((form) => answered.has(form));
  const words = asking.question.words.filter(isOpen);
  if (words.length === 0) return undefined;
  const query = asking.query
    .split(/\s+/)
    .filter((written) => queryTerms(written).some((term) => term.stop || isOpen(term)))
    .join(" ");
  const { workspace } = asking.session;
  const embedder = asking.meaning && (await workspace.embedder());
  const prepared = embedder && (await prepareMeaning(workspace, embedder, query, asking.filter));
  return { ...asking, query, question: { ...asking.question, words }, meaning: prepared?.meaning };
}

/** The passages of the seeds and of their neighbours, each scored from 0 to 1. */
async function reached(asking: Asking, seeds: Node[], neighbours: Node[]): Promise<Match[]> {
  if (seeds.length === 0) return [];
  const seedsIn = mentionsOf(seeds);
  const own = await passagesMentioning(asking, seeds);
  const rest = await restOfQuestion(asking, seeds, own[0]?.match);
  const around = await passagesMentioning(rest ?? asking, neighbours);
  const beyond = around.filter(({ match }) => seedsIn(match).length === 0);
  const leaders = beyond.map(({ match }) => match);
  const fit = (match: Match) => (match.score > 0 ? shareOf(match, leaders) : 0);
  return [
    ...own.map(({ match, nodes }) => ({ ...match, score: FIRST_HOP * heaviestOf(nodes) })),
    ...beyond.map(({ match, nodes }) => ({
      ...match,
      score: (rest ? SECOND_HOP : FIRST_HOP) * heaviestOf(nodes) * Math.max(FIRST_HOP, fit(match)),
    })),
  ];
}

/** The graph only ever raises a passage, so with no graph this is `hybrid`, hit for hit. */
export async function cascade(asking: Asking, views: GraphView[]): Promise<GraphFindings> {
  const best = await ranked(asking);
  const seeds = await seedsOf(asking, views, best);
  const steps = stepsFrom(seeds, best);
  const outward = steps.filter((step) => seeds.every(({ entity }) => entity !== step.entity));
  const neighbours = heaviest(outward, MOST_NEIGHBOURS);
  const top = Math.max(best[0]?.score ?? 0, SPAN);
  const raised = (await reached(asking, seeds, neighbours)).map((match) => ({
    ...match,
    score: top - SPAN * (1 - match.score),
  }));
  return {
    matches: distinct([...best, ...raised].sort(byScore)).slice(0, asking.limit),
    beside: await describe(asking.session, [...seeds, ...neighbours], steps),
    warnings: [],
  };
}
