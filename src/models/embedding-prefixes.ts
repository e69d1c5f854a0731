export interface Prefixes {
  query: string;
  passage: string;
}

const TASK = "Given a question, retrieve passages that answer it";

/** By a model's name, as its makers give them. The first match counts. No endpoint adds them itself. */
const known: [name: RegExp, query: string, passage: string][] = [
  [/nomic[-_]embed[-_](text|v\d)|modernbert-embed/, "search_query: ", "search_document: "],
  [/(^|[^a-z\d])e5[-_].*instruct/, `Instruct: ${TASK}\nQuery: `, ""],
  [/(^|[^a-z\d])e5[-_](small|base|large)/, "query: ", "passage: "],
];

/** What an endpoint's model was trained to find before a query and before a passage. */
export function prefixesOf(model: string): Prefixes {
  const [, query = "", passage = ""] = known.find(([name]) => name.test(model.toLowerCase())) ?? [];
  return { query, passage };
}
