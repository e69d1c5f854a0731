import type { ExportOptions } from "../../../index.js";
import type { Define } from "../cli.js";
import { count } from "../render/layout.js";
import { exported } from "../render/remarks.js";
import { askAboutSecrets, withSecretsOption } from "../transfer-questions.js";
import { oneWay } from "../values.js";

type Options = Pick<ExportOptions, "force" | "secrets"> & { out?: string };

export const exportZip: Define = (command, cli) => {
  command
    .argument("[path]", "the zip to write (default: a dated name in this folder)")
    .option("-o, --out <file>", "the same, as an option")
    .option("--force", "replace the file if it exists");
  withSecretsOption(command).action(
    cli.action((file: string | undefined, { out, force, secrets }: Options) =>
      cli.withWorkspace(async (acervo) => {
        const target = oneWay("The file", file, out);
        const choices = await askAboutSecrets(cli, acervo, { secrets, moves: false });
        if (!choices) return;
        cli.output.print(await acervo.export(target, { ...choices, force }), (report) =>
          exported(`${count(report.files, "file")} of ${report.brains.join(", ")}`, report.path),
        );
      }),
    ),
  );
};
