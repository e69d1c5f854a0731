import { Option } from "commander";
import type { Migrated } from "../../../index.js";
import type { Define } from "../cli.js";
import { count, lines, oneLine } from "../render/layout.js";
import { style } from "../render/style.js";
import { invalid } from "../values.js";

interface Options {
  to: Migrated["to"];
  databaseUrl?: string;
}

function render({ to, dir, documents, copied, left }: Migrated): string {
  const place = to === "postgres" ? "PostgreSQL" : oneLine(dir);
  const next =
    to === "postgres" ? "Set ACERVO_DATABASE_URL" : "Unset ACERVO_DATABASE_URL and name the folder";
  return lines(
    `${style.green("Verified")} ${count(documents, "document")} in ${place}, ${copied} newly copied.`,
    ...left.map(({ path, reason }) => style.dim(`  Left ${oneLine(path)}: ${reason}.`)),
    `The source is unchanged. ${next} to use the copy. \`acervo sync\` makes its vectors.`,
  );
}

export const migrate: Define = (command, cli) => {
  command
    .addOption(
      new Option("--to <engine>", "where the copy goes; --dir names the folder either way")
        .choices(["postgres", "folder"])
        .makeOptionMandatory(),
    )
    .option("--database-url <url>", "the PostgreSQL to use (default: ACERVO_DATABASE_URL)")
    .action(
      cli.action(async ({ to, databaseUrl }: Options) => {
        const { output, dir, agent } = cli;
        if (cli.brains) {
          throw invalid(
            "migrate copies a whole workspace.",
            "To move one brain, use `brains push`.",
          );
        }
        const sdk = await import("../../../index.js");
        const migrated = await sdk.migrate({
          to,
          databaseUrl,
          dir,
          agent,
          onProgress: (progress) => output.progress(progress),
          onWarning: (message) => output.warn(message),
        });
        output.print(migrated, render);
      }),
    );
};
