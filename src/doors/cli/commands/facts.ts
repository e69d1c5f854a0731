import { factInput } from "../../../calls/sdk/record-schemas.js";
import type { FactInput } from "../../../index.js";
import { limits } from "../../../limits.js";
import type { Define } from "../cli.js";
import { addListAndShow, addVerbs, defineMove, type Verb } from "../item-commands.js";
import { textOrStdin } from "../read-text.js";
import { type RecordOptions, recordFields, withRecordOptions } from "../record-options.js";
import { renderChange } from "../render/items.js";

const verbs: Verb[] = [
  {
    name: "accept",
    summary: "Put a proposed fact in force",
    done: "Accepted",
    run: (acervo, ref, options) => acervo.facts.accept(ref, options),
  },
  {
    name: "reject",
    summary: "Turn down a proposed fact",
    done: "Rejected",
    run: (acervo, ref, options) => acervo.facts.reject(ref, options),
  },
  {
    name: "reverse",
    summary: "Mark an accepted fact as no longer holding",
    done: "Reversed",
    run: (acervo, ref, options) => acervo.facts.reverse(ref, options),
  },
];

export const facts: Define = (command, cli) => {
  const add = command
    .command("add")
    .description("Record a fact")
    .argument("<text>", "the fact, or - to read stdin");
  withRecordOptions(add, factInput.shape, {
    type: "fact, statement, question, decision or promise (required)",
    project: "<ref> the project that it belongs to, such as project:atlas",
    occurred: "<date> when it occurred",
    supersedes: "<ref> the fact that it replaces, once it is accepted",
  }).action(
    cli.call(
      async (acervo, given: string, options: RecordOptions) => {
        const text = await textOrStdin(given, limits.recordBytes);
        const fact = { ...recordFields(options), text };
        return acervo.facts.add(fact as FactInput);
      },
      (fact) => renderChange("Recorded", fact),
    ),
  );
  addListAndShow(command, cli, "facts", 'Record one with `acervo facts add "…" --type decision`.');
  addVerbs(command, cli, verbs);
  defineMove(command.command("move").description("Move a fact"), cli, "facts");
};
