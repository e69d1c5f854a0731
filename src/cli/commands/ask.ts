import type { Acervo, AskOptions, ReplyEvent } from "../../index.js";
import type { Define } from "../cli.js";
import type { Output } from "../output.js";
import { wholeNumber } from "../values.js";

function asideOf(event: Exclude<ReplyEvent, { type: "text" }>): string {
  switch (event.type) {
    case "lookup":
      return `Looked up "${event.lookup.query}": ${event.lookup.count} found`;
    case "saved":
      return `Proposed ${event.ref}, to decide in \`acervo review\`: ${event.text}`;
    case "notice":
      return event.message;
    case "done":
      return `${event.usage.input} tokens in, ${event.usage.output} out`;
  }
}

async function show(events: AsyncIterable<ReplyEvent>, output: Output): Promise<void> {
  let isMidLine = false;
  try {
    for await (const event of events) {
      if (event.type === "text") output.stream(event.delta);
      else {
        if (isMidLine) output.stream("\n");
        output.aside(asideOf(event));
      }
      isMidLine = event.type === "text";
    }
  } finally {
    if (isMidLine) output.stream("\n");
  }
}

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
            : show(acervo.askStream(question, options), output);
        return cli.withWorkspace(work, { brain: undefined });
      }),
    );
};
