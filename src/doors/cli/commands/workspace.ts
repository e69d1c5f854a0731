import type { Acervo } from "../../../index.js";
import type { Define } from "../cli.js";
import { lines } from "../render/layout.js";
import { style } from "../render/style.js";
import { renderChecks, renderStatus, renderSync } from "../render/workspace.js";
import { oneWay } from "../values.js";

export const init: Define = (command, cli) => {
  command.argument("[dir]", "the folder (default: --dir, ACERVO_DIR or the current one)").action(
    cli.action((given: string | undefined) => {
      const dir = oneWay("The folder", given, cli.dir) ?? (process.env.ACERVO_DIR || process.cwd());
      const work = async (acervo: Acervo) =>
        cli.output.print(await acervo.status(), (status) =>
          lines(
            `The workspace at ${status.database ?? status.dir} is ready.`,
            style.dim("Commands use it when they run in that folder, or with --dir or ACERVO_DIR."),
            style.dim('Next: acervo remember "…", or acervo import PATH'),
          ),
        );
      return cli.withWorkspace(work, { dir, create: true });
    }),
  );
};

export const status: Define = (command, cli) => {
  command.action(cli.call((acervo) => acervo.status(), renderStatus));
};

export const sync: Define = (command, cli) => {
  command
    .option("--rebuild", "read every file again")
    .action(
      cli.call(
        (acervo, options: { rebuild?: true }) => acervo.sync({ ...options, summaries: true }),
        renderSync,
      ),
    );
};

export const doctor: Define = (command, cli) => {
  command.addHelpText("after", "\nExits with 3 if a check failed.").action(
    cli.call(async (acervo) => {
      const report = await acervo.doctor();
      if (!report.ok) cli.failure = "configuration";
      return report;
    }, renderChecks),
  );
};
