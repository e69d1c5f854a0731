import { type Command, InvalidArgumentError } from "commander";
import { factKinds } from "../../../calls/sdk/schemas.js";
import type { Acervo, SearchInput } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { renderHits } from "../render/hits.js";
import { commaList, fraction, repeated, wholeNumber } from "../values.js";

type SearchOptions = SearchInput & { tag?: string[]; type?: SearchInput["types"] };

/** `facts add --type decision` suggests that a search takes the same. */
function itemTypes(value: string, earlier?: string[]): string[] {
  const types = commaList(value, earlier);
  const kind = factKinds.find((one) => one !== "fact" && types.includes(one));
  if (kind) throw new InvalidArgumentError(`That is a kind of fact: use --kind ${kind}.`);
  return types;
}

/** `fixed` holds what the command's name already says, which then is no option. */
export function defineSearch(command: Command, cli: Cli, fixed: SearchInput = {}): void {
  command.argument("[query...]", "a question or some words (without one, the newest come first)");
  if (!fixed.mode)
    command.option(
      "--mode <mode>",
      "hybrid (default), keyword, semantic, recall, local, cascade, global or document",
    );
  command
    .option("--limit <n>", "how many hits (default: 6, at most 1000)", wholeNumber)
    .option("--since <date>", 'from this time on, such as 7d, 2026-03-16 or "last week"')
    .option("--before <date>", "before this time")
    .option("--as-of <date>", "answer with what was in force then")
    .option("--now <date>", "what relative dates count from")
    .option("--only", "search only the brains named, without those that are always recalled")
    .option("--category <glob>", "in these folders, such as work/acme/**")
    .option("--tag <tag>", "with this tag (repeatable)", repeated);
  if (!fixed.types) {
    command.option("--source <ref>", "within this note, article, conversation or file");
    command.option("--history", "also search the chat history");
    command.option("--type <type>", "memory, fact, note, message… (repeatable)", itemTypes);
  }
  command
    .option("--kind <kind>", "of this kind, such as preference or decision")
    .option("--scope <scope>", "personal or work")
    .option("--status <status>", "with this status (default: those in force)")
    .option("--subject <ref>", "about this subject")
    .option("--entity <name>", "that declare this entity")
    .option("--author <author>", "by this person or agent")
    .option("--min-confidence <0..1>", "at least this sure", fraction)
    .action(
      cli.action((words: string[], { tag, type, ...options }: SearchOptions) => {
        const query = words.length > 0 ? words.join(" ") : undefined;
        const input = { ...options, query, tags: tag, types: type, brains: cli.brains, ...fixed };
        const work = async (acervo: Acervo) =>
          cli.output.print(await acervo.search(input), renderHits);
        return cli.withWorkspace(work, { brain: undefined });
      }),
    );
}

export const search: Define = (command, cli) => defineSearch(command, cli);

export const recall: Define = (command, cli) => defineSearch(command, cli, { mode: "recall" });
