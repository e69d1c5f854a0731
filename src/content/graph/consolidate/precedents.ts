import { keyIn } from "../entity-names.js";
import type { Graph } from "../model.js";
import type { Plan } from "./plan.js";
import { addTo } from "./ties.js";

/** Two groups are one if this share of the smaller one's entities is in both. */
const SAME = 0.6;

function subjectsOf(plan: Plan, graph: Graph): string[] {
  const key = (name: string) => keyIn(graph, name);
  switch (plan.kind) {
    case "merge_aliases":
      return [key(plan.keep), key(plan.merge)];
    case "discover_community":
      return plan.entities.map(key);
    case "move_entity":
      return [`${key(plan.entity)}\0${plan.to}`];
    case "split_folder":
      return [plan.folder];
    case "merge_duplicates":
      return [plan.keep, plan.merge];
  }
}

/** Plans that have been put to the person, and that must not be put to her again. */
export class Precedents {
  readonly #graph: Graph;
  readonly #bySubject = new Map<string, Set<string>[]>();

  constructor(graph: Graph, plans: Plan[]) {
    this.#graph = graph;
    for (const plan of plans) {
      const subjects = this.#subjects(plan);
      for (const subject of subjects) addTo(this.#bySubject, subject, subjects);
    }
  }

  #subjects(plan: Plan): Set<string> {
    return new Set(subjectsOf(plan, this.#graph).map((subject) => `${plan.kind}\0${subject}`));
  }

  /** A group that has only grown is still the group that was turned down. */
  covers(plan: Plan): boolean {
    const subjects = this.#subjects(plan);
    const shared = new Map<Set<string>, number>();
    for (const subject of subjects) {
      for (const earlier of this.#bySubject.get(subject) ?? [])
        shared.set(earlier, (shared.get(earlier) ?? 0) + 1);
    }
    return [...shared].some(([earlier, count]) =>
      plan.kind === "discover_community"
        ? count >= SAME * Math.min(earlier.size, subjects.size)
        : count === subjects.size,
    );
  }
}
