import type { Define } from "../cli.js";
import { addListAndShow, addVerbs } from "../item-commands.js";
import { renderDecided } from "../render/review.js";
import { commaList, invalid } from "../values.js";

export const proposals: Define = (command, cli) => {
  addListAndShow(
    command,
    cli,
    "proposals",
    "`acervo consolidate` makes them, as does an agent that asks to forget something.",
  );
  command
    .command("apply")
    .description("Apply some proposals and turn down others")
    .argument("[ref...]", "proposals to apply")
    .option("--accept <ref...>", "the same, as an option", commaList)
    .option("--reject <ref...>", "proposals to turn down", commaList)
    .option("--reason <text>", "why, to be kept with each decision")
    .action(
      cli.action(
        (refs: string[], options: { accept?: string[]; reject?: string[]; reason?: string }) => {
          const accept = [...refs, ...(options.accept ?? [])];
          const reject = options.reject ?? [];
          if (accept.length + reject.length === 0) {
            throw invalid(
              "No proposal was named.",
              "Give --accept REF or --reject REF. `acervo proposals list` shows the refs.",
            );
          }
          return cli.withWorkspace(async (acervo) => {
            const decided = await acervo.proposals.apply({
              accept,
              reject,
              reason: options.reason,
              seen: cli.seen(acervo, [...accept, ...reject]),
            });
            cli.output.print(decided, renderDecided);
            cli.showed(acervo, decided.items);
            cli.failure = decided.failed[0]?.error.code;
          });
        },
      ),
    );
  addVerbs(command, cli, "proposals", {
    undo: ["Take back an applied proposal of consolidate", "Undid"],
  });
};
