import type { Define } from "../cli.js";
import { count } from "../render/layout.js";
import { exported } from "../render/remarks.js";
import { oneWay } from "../values.js";

export const exportZip: Define = (command, cli) => {
  command
    .argument("[path]", "the zip to write (default: a dated name in this folder)")
    .option("-o, --out <file>", "the same, as an option")
    .option("--force", "replace the file if it exists")
    .action(
      cli.call(
        (acervo, file: string | undefined, { out, force }: { out?: string; force?: true }) =>
          acervo.export(oneWay("The file", file, out), { force }),
        ({ path, brains, files }) =>
          exported(`${count(files, "file")} of ${brains.join(", ")}`, path),
      ),
    );
};
