import type { Rejection, Run, RunListInput, StepInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { withPageOptions } from "../page-options.js";
import { renderLearned, renderRun, renderRuns } from "../render/agents.js";
import { headline } from "../render/items.js";
import { lines } from "../render/layout.js";
import { redactions } from "../render/remarks.js";
import { style } from "../render/style.js";
import { repeated } from "../values.js";

const OUTSIDE = "it read web pages or fetched files";

const changed = (done: string) => (run: Run) =>
  lines(`${style.green(done)} ${headline(run)}`, redactions(run));

const renderStep = (run: Run & { step: string }) =>
  lines(
    `${style.green("Recorded")} ${style.cyan(run.step)}`,
    ...(run.steps.at(-1)?.saved ?? []).map((item) => `  saved ${headline(item)}`),
    redactions(run),
  );

export const runs: Define = (command, cli) => {
  command
    .command("start <title>")
    .description("Start a run in this project. The title says what the task is")
    .option("--agent <name>", "whose run it is (default: the agent of --as)")
    .option("--outside", OUTSIDE)
    .action(
      cli.call(
        (acervo, title: string, options: { agent?: string; outside?: true }) =>
          acervo.runs.start({ ...options, title }),
        changed("Started"),
      ),
    );
  command
    .command("step <ref> <summary>")
    .description("Record what the agent did next")
    .option("--tool <name>", "the tool that it used")
    .option("--save <text>", "a fact that it found out, for its own store (repeatable)", repeated)
    .option("--failed", "the step failed")
    .option("--error <text>", "what it failed with")
    .option("--lesson <text>", 'what the failure taught, as "When …: …"')
    .option("--outside", OUTSIDE)
    .action(
      cli.call(
        (acervo, ref: string, summary: string, options: Omit<StepInput, "summary">) =>
          acervo.runs.step(ref, { ...options, summary }),
        renderStep,
      ),
    );
  command
    .command("finish <ref>")
    .description("End a run")
    .option("--outside", OUTSIDE)
    .action(
      cli.call(
        (acervo, ref: string, options: { outside?: true }) => acervo.runs.finish(ref, options),
        changed("Finished"),
      ),
    );
  command
    .command("reject <ref>")
    .description("Turn a run down, which gives its agent a lesson")
    .option("--reason <text>", "what was wrong (required)")
    .option("--lesson <text>", 'as "When …: …" (default: the task and the reason)')
    .action(
      cli.call(
        (acervo, ref: string, options: Rejection) => acervo.runs.reject(ref, options),
        (run) => lines(changed("Rejected")(run), renderLearned(run.lesson)),
      ),
    );
  const list = command
    .command("list")
    .description("List runs, newest first")
    .option("--agent <name>", "only this agent's")
    .option("--status <status>", "running, finished or rejected");
  withPageOptions(list).action(
    cli.call((acervo, options: RunListInput) => acervo.runs.list(options), renderRuns),
  );
  command
    .command("show <ref>")
    .description("Show a run's steps, and what it saved at each")
    .action(cli.call((acervo, ref: string) => acervo.runs.show(ref), renderRun));
};
