import type { Define } from "../cli.js";
import { count, lines, oneLine } from "../render/layout.js";
import { style } from "../render/style.js";
import { oneWay } from "../values.js";

export const exportZip: Define = (command, cli) => {
  command
    .argument("[file]", "the zip to write (default: a dated name in this folder)")
    .option("-o, --out <file>", "the same, as an option")
    .option("--force", "replace the file if it exists")
    .action(
      cli.call(
        (acervo, file: string | undefined, { out, force }: { out?: string; force?: true }) =>
          acervo.export(oneWay("The file", file, out), { force }),
        ({ path, brains, files }) =>
          lines(
            `${style.green("Exported")} ${count(files, "file")} of ${brains.join(", ")}.`,
            style.dim(`  ${oneLine(path)}`),
          ),
      ),
    );
};
