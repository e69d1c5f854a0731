import { textTerms } from "../../text/words/terms.js";
import type { Match } from "../present-hits.js";
import type { Question } from "../question.js";
import { byScore } from "../spread-out.js";
import { type Asking, distinct, ranked, rankedWithin, sharesByRef } from "./asking.js";
import type { GraphFindings } from "./findings.js";
import type { GraphView } from "./graph-view.js";
import { type Theme, themesOf } from "./themes.js";

const MOST_COMMUNITIES = 20;
/** Size decides when the query is as broad as "what are the main themes?". */
const WEIGHTS = { report: 0.45, passages: 0.45, size: 0.1 };
const NO_COMMUNITY = "There is no community here yet, so these are the hits of a hybrid search.";

/** For each theme, the share of the query that its report holds, by the words' rarity in reports. */
function coverages(themes: Theme[], { words }: Question): number[] {
  const held = themes.map(({ title, report }) => {
    const terms = new Set(textTerms(`${title}\n${report}`).terms);
    return words.map(({ forms }) => forms.some((form) => terms.has(form)));
  });
  const rarities = words.map((_, at) =>
    Math.log(1 + themes.length / (held.filter((row) => row[at]).length || 1)),
  );
  const sum = (row?: boolean[]) =>
    rarities.reduce((total, rarity, at) => (!row || row[at] ? total + rarity : total), 0);
  return held.map((row) => sum(row) / (sum() || 1));
}

function rankThemes(themes: Theme[], question: Question, best: Match[]) {
  const shares = sharesByRef(best);
  const covered = coverages(themes, question);
  const largest = themes.reduce((most, { records }) => Math.max(most, records.length), 1);
  const scored = themes.map((theme, at) => {
    const fit = theme.records.reduce((most, { ref }) => Math.max(most, shares.get(ref) ?? 0), 0);
    const score =
      WEIGHTS.report * (covered[at] ?? 0) +
      WEIGHTS.passages * fit +
      (WEIGHTS.size * theme.records.length) / largest;
    return { ...theme, score: Number(score.toFixed(4)) };
  });
  return scored.sort(byScore);
}

/** The reports of the communities that fit the query, with the best passages of each as hits. */
export async function global(asking: Asking, views: GraphView[]): Promise<GraphFindings> {
  const { session, filter, question, limit } = asking;
  const best = await ranked(asking);
  const all = await Promise.all(views.map((view) => themesOf(session.workspace, view, filter)));
  const themes = rankThemes(all.flat(), question, best).slice(0, Math.min(limit, MOST_COMMUNITIES));
  if (themes.length === 0) {
    const warnings = best.length > 0 ? [NO_COMMUNITY] : [];
    return { matches: best.slice(0, limit), beside: { communities: [] }, warnings };
  }
  const matches: Match[] = [];
  for (const { records, score } of themes) {
    const own = await rankedWithin(
      asking,
      records.map(({ id }) => id),
    );
    matches.push(...own.map((match, place) => ({ ...match, score: score / (place + 1) })));
  }
  return {
    matches: distinct(matches.sort(byScore)).slice(0, limit),
    beside: { communities: themes.map(({ records: _, ...community }) => community) },
    warnings: [],
  };
}
