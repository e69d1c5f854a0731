import type { Acervo, ExtractEstimate, ExtractInput, ExtractResult } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { count, fields, lines, section, table } from "../render/layout.js";
import { commaList, wholeNumber } from "../values.js";

interface Options extends Omit<ExtractInput, "types"> {
  type?: ExtractInput["types"];
  yes?: true;
  dryRun?: true;
}

const tokens = (used: { inputTokens: number; outputTokens: number }) =>
  `${count(used.inputTokens, "token")} in and ${count(used.outputTokens, "token")} out`;

function renderEstimate(estimate: ExtractEstimate): string {
  const { brain, chat, sources, unchanged, requests } = estimate;
  return fields({
    brain,
    model: chat.state === "ready" ? `${chat.model} at ${chat.host}` : "not set up",
    sources: `${sources} to read, ${unchanged} unchanged`,
    estimate: `${count(requests, "request")}, ${tokens(estimate)}`,
  });
}

function renderResult(result: ExtractResult): string {
  const { extracted, unchanged, remaining, discarded, usage, failed } = result;
  const communities = count(result.communities, "community", "communities");
  return lines(
    `Read ${count(extracted, "source")} (${unchanged} unchanged), and wrote ${count(result.reports, "report")} for ${communities}.`,
    `Used ${count(usage.requests, "request")}, ${tokens(usage)}.`,
    discarded > 0 && `Discarded ${count(discarded, "finding")} that the text did not bear out.`,
    section("Failed", table(failed.map(({ ref, reason }) => [ref, reason]))),
    remaining > 0 && `${count(remaining, "source")} left. Run it again, or try a larger model.`,
  );
}

async function agreed(acervo: Acervo, cli: Cli, input: ExtractInput, yes = false) {
  const estimate = await acervo.graph.estimate(input);
  // Without a model there is nothing to agree to, and the SDK says how to set one up.
  if (estimate.chat.state !== "ready" || estimate.requests === 0) return true;
  if (!cli.output.json) cli.output.print(estimate, renderEstimate);
  return yes || cli.agrees(`use about ${tokens(estimate)} at ${estimate.chat.host}`);
}

export const graphExtract: Define = (command, cli) => {
  command
    .command("extract")
    .description("Have the chat model find entities and relationships in notes, articles and files")
    .option("--dry-run", "estimate the tokens, and call no model")
    .option("-y, --yes", "do not ask first")
    .option("--type <type>", "only note, article or file (repeatable)", commaList)
    .option("--concurrency <n>", "requests at once (default: 4)", wholeNumber)
    .option("--force", "read unchanged sources again too, as after a change of model")
    .action(
      cli.action(({ yes, dryRun, type, ...rest }: Options) =>
        cli.withWorkspace(async (acervo) => {
          const input = { ...rest, types: type };
          if (dryRun) return cli.output.print(await acervo.graph.estimate(input), renderEstimate);
          if (!(await agreed(acervo, cli, input, yes))) return;
          const result = await acervo.graph.extract(input);
          cli.output.print(result, renderResult);
          if (result.failed.length > 0) cli.failure = "unexpected";
        }),
      ),
    );
};
