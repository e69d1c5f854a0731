import type { Metric } from "./case.js";

const firstDistinct = <T>(values: T[], count: number) => [...new Set(values)].slice(0, count);

export const recallAt10: Metric = {
  name: "recall@10",
  score(answers, { evidence }) {
    const found = new Set(answers.slice(0, 10).map(({ id }) => id));
    return evidence.filter((id) => found.has(id)).length / evidence.length;
  },
};

/** Six is how many hits a search gives by default. */
export const allAt6: Metric = {
  name: "all@6",
  score(answers, { evidence }) {
    const found = answers.slice(0, 6).map(({ id }) => id);
    return Number(evidence.every((id) => found.includes(id)));
  },
};

export const allAt5: Metric = {
  name: "all@5",
  score(answers, { evidenceConversations = [] }) {
    const conversations = answers.map(({ conversation }) => conversation);
    const found = firstDistinct(conversations, 5);
    return Number(evidenceConversations.every((id) => found.includes(id)));
  },
};

/** A document counts once, at the place of its best passage. */
export const ndcgAt10: Metric = {
  name: "nDCG@10",
  score(answers, { evidence }) {
    const gain = (ids: string[]) =>
      firstDistinct(ids, 10).reduce(
        (sum, id, place) => sum + (evidence.includes(id) ? 1 / Math.log2(place + 2) : 0),
        0,
      );
    return gain(answers.map(({ id }) => id)) / gain(evidence);
  },
};
