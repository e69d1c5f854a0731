import { factInput } from "../../../calls/sdk/record-schemas.js";
import type { FactInput } from "../../../index.js";
import { limits } from "../../../limits.js";
import type { Define } from "../cli.js";
import { addListAndShow, addVerbs, defineMove } from "../item-commands.js";
import { textOrStdin } from "../read-text.js";
import { type RecordOptions, recordFields, withRecordOptions } from "../record-options.js";
import { renderChange } from "../render/items.js";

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
  addVerbs(command, cli, "facts", {
    accept: ["Put a proposed fact in force", "Accepted"],
    reject: ["Turn down a proposed fact", "Rejected"],
    reverse: ["Mark an accepted fact as no longer holding", "Reversed"],
  });
  defineMove(command.command("move").description("Move a fact"), cli, "facts");
};
