import type { Acervo, AskOptions } from "../../../index.js";
import type { Define } from "../cli.js";
import { showReply } from "../show-reply.js";
import { wholeNumber } from "../values.js";

export const ask: Define = (command, cli) => {
  command
    .argument("<question...>", "what you want to know")
    .option("--mode <mode>", "a search mode (default: hybrid), or agent to let the model look")
    .option("--limit <n>", "how many hits to answer from (default: 6, at most 10)", wholeNumber)
    .action(
      cli.action((words: string[], given: AskOptions) => {
        const { output, brains } = cli;
        const question = words.join(" ");
        const options = { ...given, brains };
        const work = async (acervo: Acervo) =>
          output.json
            ? output.print(await acervo.ask(question, options), ({ text }) => text)
            : showReply(acervo.askStream(question, options), output);
        return cli.withWorkspace(work, { brain: undefined });
      }),
    );
};
