import type { Acervo, FolderInfo, FolderOptions, IndexedFolder } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { renderFolders, renderIndexed, renderScan } from "../render/folders.js";
import { count, lines } from "../render/layout.js";
import { untilSignal } from "../until-signal.js";

interface Embedding {
  vectors: boolean;
}

const NO_VECTORS = "stop once keywords work, and leave the vectors to `acervo sync`";

async function agreed(acervo: Acervo, cli: Cli, path: string): Promise<boolean> {
  const scan = await acervo.folders.scan(path);
  if (!cli.output.json) cli.output.print(scan, renderScan);
  return cli.agrees(
    `index ${count(scan.files, "file")} in about ${count(scan.passages, "passage")}`,
  );
}

/** Vectors come after the text, which other processes can search meanwhile. */
async function embed(acervo: Acervo, cli: Cli, indexed: IndexedFolder[]): Promise<void> {
  if (!indexed.some(({ pending }) => pending > 0)) return;
  for (const warning of (await acervo.sync()).warnings) cli.output.warn(warning);
}

async function watch(acervo: Acervo, cli: Cli): Promise<void> {
  const items = (await acervo.folders.list()).items.filter((folder) => folder.auto);
  const stopped = untilSignal();
  acervo.folders.watch();
  cli.output.print({ items, total: items.length }, (page) =>
    lines(
      page.total > 0 && renderFolders(page),
      `Watching ${count(page.total, "folder")}. Ctrl-C stops.`,
    ),
  );
  await stopped;
}

const renderRemoved = ({ path, files }: FolderInfo) =>
  `Took ${count(files, "file")} out of the index. ${path} itself was not touched.`;

export const folders: Define = (command, cli) => {
  command
    .command("scan <path>")
    .description("Show what would be indexed and skipped, and how long it would take")
    .action(cli.call((acervo, path: string) => acervo.folders.scan(path), renderScan));
  command
    .command("add <path>")
    .description("Index a folder where it is, or change whether it is re-indexed automatically")
    .option("-y, --yes", "do not ask first")
    .option("--auto", "index files again as they are saved (default for a new folder)")
    .option("--no-auto", "index them again only on `folders reindex`")
    .option("--no-vectors", NO_VECTORS)
    .action(
      cli.action((path: string, options: FolderOptions & Embedding & { yes?: true }) =>
        cli.withWorkspace(async (acervo) => {
          // An agent is not asked, since the SDK refuses it whatever it would answer.
          const asks = !options.yes && acervo.agent === undefined;
          if (asks && !(await agreed(acervo, cli, path))) return;
          const added = await acervo.folders.add(path, { auto: options.auto });
          cli.output.print(added, renderIndexed);
          if (options.vectors) await embed(acervo, cli, [added]);
        }),
      ),
    );
  command
    .command("list")
    .description("List indexed folders")
    .action(cli.call((acervo) => acervo.folders.list(), renderFolders));
  command
    .command("remove <path>")
    .description("Take a folder out of the index, and leave its files alone")
    .action(cli.call((acervo, path: string) => acervo.folders.remove(path), renderRemoved));
  command
    .command("reindex [path]")
    .description("Read what changed in a folder, or in all")
    .option("--no-vectors", NO_VECTORS)
    .action(
      cli.action((path: string | undefined, { vectors }: Embedding) =>
        cli.withWorkspace(async (acervo) => {
          const result = await acervo.folders.reindex(path);
          cli.output.print(result, (page) =>
            page.total > 0 ? page.items.map(renderIndexed).join("\n\n") : renderFolders(page),
          );
          if (vectors) await embed(acervo, cli, result.items);
        }),
      ),
    );
  command
    .command("watch")
    .description("Index files as they are saved, until stopped")
    .action(cli.action(() => cli.withWorkspace((acervo) => watch(acervo, cli), { watch: true })));
};
