import type { Context, ContextInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { renderExplained } from "../render/brief.js";
import { wholeNumber } from "../values.js";

export const context: Define = (command, cli) => {
  command
    .argument("[query...]", "a task or question, to add what is relevant to it")
    .option("--agent <name>", "the context that this agent gets")
    .option("--budget <tokens>", "the most tokens (default: what a hook may add)", wholeNumber)
    .option("--explain", "say why each entry is in or out")
    .action(
      cli.action((words: string[], options: ContextInput) =>
        cli.withWorkspace(async (acervo) => {
          const result = await acervo.context({ ...options, query: words.join(" ") });
          if (result.text === "") cli.output.warn(whyEmpty(result));
          cli.output.print(result, options.explain ? renderExplained : ({ text }) => text);
        }),
      ),
    );
};

const whyEmpty = ({ omitted }: Context) =>
  Object.keys(omitted).length > 0
    ? "The budget is too small to hold anything."
    : "Nothing is stored for this project yet.";
