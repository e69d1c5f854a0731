import type { Graph } from "../../content/graph/model.js";
import { foldName } from "../../core/indexing/fold-name.js";
import { type Described, descriptionsOf } from "../../core/indexing/graph-rows.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { textTerms } from "../../text/words/terms.js";
import { prepareMeaning } from "../meaning.js";
import { readQuestion } from "../question.js";
import { DEPTH } from "../ranking.js";
import { similarityOf } from "../similarity.js";

/** The most that part of a name, or a description, can score. A whole name scores 1. */
const PART_OF_NAME = 0.7;
const DESCRIPTION = 0.8;

interface NearEntity {
  brain: string;
  key: string;
  /** From 0 to 1. */
  score: number;
}

interface Name {
  key: string;
  terms: string[];
}

const nameIndexes = new WeakMap<Graph, Map<string, Name[]>>();

const termsOf = (text: string) => [...new Set(textTerms(text).terms)];

function namesByTerm(graph: Graph): Map<string, Name[]> {
  const held = nameIndexes.get(graph);
  if (held) return held;
  const index = new Map<string, Name[]>();
  for (const { key, name, aliases } of graph.entities.values()) {
    for (const terms of [name, ...aliases].map(termsOf)) {
      const entry = { key, terms };
      for (const term of terms) {
        const names = index.get(term) ?? [];
        names.push(entry);
        index.set(term, names);
      }
    }
  }
  nameIndexes.set(graph, index);
  return index;
}

function byName(graph: Graph, query: string): NearEntity[] {
  const { brain } = graph;
  const index = namesByTerm(graph);
  const asked = new Set(termsOf(query));
  const rarity = (terms: string[]) =>
    terms.reduce((sum, term) => sum + 1 / Math.log2(1 + (index.get(term)?.length ?? 1)), 0);
  const touched = new Set([...asked].flatMap((term) => index.get(term) ?? []));
  const near = [...touched].map(({ key, terms }) => {
    const held = terms.filter((term) => asked.has(term));
    const score = held.length === terms.length ? 1 : (PART_OF_NAME * rarity(held)) / rarity(terms);
    return { brain, key, score };
  });
  // A name such as "C++" or "The Who" may leave no term behind.
  const key = graph.names.get(foldName(query));
  return key === undefined ? near : [{ brain, key, score: 1 }, ...near];
}

/** By meaning where a description has a vector, and otherwise by its words. */
export async function byDescription(workspace: Workspace, graphs: Graph[], query: string) {
  const filter = { inForceIn: graphs.map(({ brain }) => descriptionsOf(brain)) };
  const embedder = await workspace.embedder();
  const prepared = embedder && (await prepareMeaning(workspace, embedder, query, filter));
  for (const warning of prepared?.warnings ?? []) workspace.warn(warning);
  const meaning = prepared?.meaning;
  const words = readQuestion(query, Date.now()).words.map((word) => word.forms);
  const found = await workspace.engine.passages.search(
    { filter, words, meaning, periods: [], depth: DEPTH, surroundings: 0 },
    ({ candidates }) =>
      candidates.map(({ id, cosine, coverage }) => ({
        id,
        score: meaning && cosine !== undefined ? similarityOf(cosine, meaning.model) : coverage,
      })),
  );
  return found.flatMap(({ owner: { data }, firstLine, score }): NearEntity[] => {
    const { brain, names }: Described = JSON.parse(data);
    const graph = graphs.find((one) => one.brain === brain);
    const key = graph?.names.get(foldName(names[firstLine ?? 0] ?? ""));
    return key !== undefined && score > 0 ? [{ brain, key, score: DESCRIPTION * score }] : [];
  });
}

/** Each entity once, with its best score, best first. */
export function bestOf<Near extends NearEntity>(near: Near[]): Near[] {
  const seen = new Set<string>();
  return near
    .toSorted((a, b) => b.score - a.score || Number(a.key > b.key) - Number(a.key < b.key))
    .filter(({ brain, key }) => !seen.has(`${brain}/${key}`) && seen.add(`${brain}/${key}`));
}

/** The entities that a query names or describes. */
export async function nearestEntities(
  workspace: Workspace,
  graphs: Graph[],
  query: string,
  limit: number,
): Promise<NearEntity[]> {
  const named = graphs.flatMap((graph) => byName(graph, query));
  return bestOf([...named, ...(await byDescription(workspace, graphs, query))]).slice(0, limit);
}
