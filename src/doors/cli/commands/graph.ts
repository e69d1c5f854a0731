import { Option } from "commander";
import type { Acervo, GraphSaveOptions, SavedGraph } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { renderPath } from "../render/graph.js";
import { count } from "../render/layout.js";
import { exported } from "../render/remarks.js";
import { oneWay } from "../values.js";
import { graphExtract } from "./graph-extract.js";

type ExportOptions = GraphSaveOptions & { out?: string };

const renderSaved = ({ path, entities, relationships }: SavedGraph) =>
  exported(
    `${count(entities, "entity", "entities")} and ${count(relationships, "relationship")}`,
    path,
  );

async function printGraph(acervo: Acervo, { output }: Cli, { format }: ExportOptions) {
  if (format === "json" || (output.json && !format)) {
    return output.print(await acervo.graph.export(), (whole) => JSON.stringify(whole, null, 2));
  }
  output.print({ graphml: await acervo.graph.graphml() }, ({ graphml }) => graphml);
}

export const graph: Define = (command, cli) => {
  command
    .command("path <from> <to>")
    .description("Show the shortest chain of relationships between two entities")
    .action(
      cli.call((acervo, from: string, to: string) => acervo.graph.path(from, to), renderPath),
    );
  command
    .command("export [path]")
    .description("Print the graph, or write it to a file, as GraphML or JSON")
    .addOption(
      new Option("--format <format>", "graphml, unless the file ends in .json").choices([
        "graphml",
        "json",
      ]),
    )
    .option("-o, --out <file>", "the file, as an option")
    .option("--force", "replace the file if it exists")
    .action(
      cli.action((file: string | undefined, { out, ...options }: ExportOptions) =>
        cli.withWorkspace(async (acervo) => {
          const path = oneWay("The file", file, out);
          if (path === undefined) return printGraph(acervo, cli, options);
          cli.output.print(await acervo.graph.save(path, options), renderSaved);
        }),
      ),
    );
  graphExtract(command, cli);
};
