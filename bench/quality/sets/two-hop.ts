import type { BenchmarkSet, Case, Query } from "../case.js";
import { allAt6, ndcgAt10 } from "../metrics.js";
import { chatter, type Kind, type Relation, relations } from "./two-hop-wording.js";

const SEED = 48109;
const COUNTS: Record<Kind, number> = { project: 30, person: 50, company: 20 };
const QUESTIONS_OF_EACH_KIND = 200;
const SYLLABLES = "ba den fi gor hal ju ka lom mi nor pe ras sul ta vin wo zel".split(" ");

interface Statement {
  id: string;
  subject: string;
  relation: Relation;
  value: string;
}

function dice(seed: number) {
  let state = seed;
  const roll = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  function pick<T>(list: T[]): T {
    const chosen = list[Math.floor(roll() * list.length)];
    if (chosen === undefined) throw new Error("There is nothing to pick from.");
    return chosen;
  }
  return { roll, pick };
}

type Dice = ReturnType<typeof dice>;

const fill = (wording: string, subject: string, value = "") =>
  wording.replace("{A}", subject).replace("{B}", value);

/** People share first names, and projects and companies a word, so half a name finds many. */
function inventNames({ pick }: Dice): Record<Kind, string[]> {
  const word = () =>
    `${pick(SYLLABLES)}${pick(SYLLABLES)}${pick(SYLLABLES)}`.replace(/^./, (c) => c.toUpperCase());
  const firstNames = Array.from({ length: 15 }, word);
  const distinct = (count: number, make: () => string) => {
    const names = new Set<string>();
    while (names.size < count) names.add(make());
    return [...names];
  };
  return {
    project: distinct(COUNTS.project, () => `Project ${word()}`),
    person: distinct(COUNTS.person, () => `${pick(firstNames)} ${word()}`),
    company: distinct(COUNTS.company, () => `${word()} ${pick(["Labs", "Foods", "Freight"])}`),
  };
}

function ask({ pick }: Dice, statements: Statement[]): Query[] {
  const bridges = statements.filter(({ relation }) => relation.roundabouts);
  const about = (subject: string, { relation }: Statement) =>
    fill(pick(relation.questions), subject);
  return Array.from({ length: QUESTIONS_OF_EACH_KIND }).flatMap(() => {
    const only = pick(statements);
    const first = pick(bridges);
    const second = pick(statements.filter(({ subject }) => subject === first.value));
    const roundabout = fill(pick(first.relation.roundabouts ?? []), first.subject);
    return [
      { text: about(only.subject, only), category: "one hop", evidence: [only.id] },
      { text: about(roundabout, second), category: "two hops", evidence: [first.id, second.id] },
    ];
  });
}

function generate(id: string, declaring: number): Case {
  const random = dice(SEED);
  const { roll, pick } = random;
  const names = inventNames(random);
  const statements = relations.flatMap((relation) =>
    names[relation.from].map((subject) => ({
      id: `${subject} ${relation.type}`,
      subject,
      relation,
      value: pick(typeof relation.to === "string" ? names[relation.to] : relation.to),
    })),
  );
  const told = statements.map(({ id, subject, relation: { type, to, ...wording }, value }) => {
    const graph =
      typeof to === "string"
        ? { relationships: [{ source: subject, target: value, type }] }
        : { entities: [{ name: subject }] };
    // Half of the plain statements only name their subject in the text.
    const declares = roll() < declaring * (typeof to === "string" ? 1 : 0.5);
    return { id, text: fill(pick(wording.statements), subject, value), ...(declares && graph) };
  });
  const noise = Object.values(names)
    .flat()
    .flatMap((name) => chatter.filter(() => roll() < 0.5).map((wording) => fill(wording, name)))
    .map((text) => ({ id: text, text }));
  // One date for all, and ties then fall the same way in every run.
  const memories = [...told, ...noise].map((memory) => ({ ...memory, observed: "2026-03-16" }));
  return { id, memories, queries: ask(random, statements) };
}

/** A generated world of projects, people and companies. `declaring` thins out its graph. */
export const twoHopSet = (name: string, declaring: number): BenchmarkSet => ({
  name,
  metrics: [ndcgAt10, allAt6],
  read: () => [generate(name, declaring)],
});
