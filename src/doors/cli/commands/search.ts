import { type Command, InvalidArgumentError } from "commander";
import { factKinds, searchInput } from "../../../calls/sdk/schemas.js";
import type { Acervo, SearchInput } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { type Wording, withFields } from "../field-options.js";
import { renderHits } from "../render/hits.js";
import { commaList } from "../values.js";

/** `facts add --type decision` suggests that a search takes the same. */
function itemTypes(value: string, earlier?: string[]): string[] {
  const types = commaList(value, earlier);
  const kind = factKinds.find((one) => one !== "fact" && types.includes(one));
  if (kind) throw new InvalidArgumentError(`That is a kind of fact: use --kind ${kind}.`);
  return types;
}

const wording: Wording = {
  mode: "hybrid (default), keyword, semantic, recall, local, cascade, global or document",
  limit: "<n> how many hits (default: 6, at most 1000)",
  since: '<date> from this time on, such as 7d, 2026-03-16 or "last week"',
  before: "<date> before this time",
  asOf: "<date> answer with what was in force then",
  now: "<date> what relative dates count from",
  only: "search only the brains named, without those that are always recalled",
  category: "<glob> in these folders, such as work/acme/**",
  tags: "with this tag (repeatable)",
  source: "<ref> within this note, article, conversation or file",
  history: "also search the chat history",
  types: ["memory, fact, note, message… (repeatable)", itemTypes],
  kind: "of this kind, such as preference or decision",
  scope: "personal or work",
  status: "with this status (default: those in force)",
  subject: "<ref> about this subject",
  entity: "<name> that declare this entity",
  author: "by this person or agent",
  minConfidence: "<0..1> at least this sure",
};

/** `fixed` holds what the command's name already says, which then is no option. */
export function defineSearch(command: Command, cli: Cli, fixed: SearchInput = {}): void {
  command.argument("[query...]", "a question or some words (without one, the newest come first)");
  const settled = [
    "query",
    "brains",
    ...Object.keys(fixed),
    ...(fixed.types ? ["source", "history"] : []),
  ];
  const offered = Object.entries(searchInput.shape).filter(([name]) => !settled.includes(name));
  withFields(command, Object.fromEntries(offered), wording).action(
    cli.action((words: string[], options: SearchInput) => {
      const query = words.length > 0 ? words.join(" ") : undefined;
      const input = { ...options, query, brains: cli.brains, ...fixed };
      const work = async (acervo: Acervo) =>
        cli.output.print(await acervo.search(input), renderHits);
      return cli.withWorkspace(work, { brain: undefined });
    }),
  );
}

export const search: Define = (command, cli) => defineSearch(command, cli);

export const recall: Define = (command, cli) => defineSearch(command, cli, { mode: "recall" });
