import { queryTerms, textTerms } from "../../text/words/terms.js";
import { prepareMeaning } from "../meaning.js";
import type { Match } from "../present-hits.js";
import type { Asking } from "./asking.js";
import type { Node } from "./graph-view.js";

/**
 * What is left to ask once the seeds' names and the words of their best passage are taken out:
 * "Where does the lead of Falcon live?" after "Dana leads Falcon" is "Where does the of live?".
 * Undefined if that passage holds the whole question.
 */
export async function restOfQuestion(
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
