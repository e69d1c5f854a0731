import type { ChunkOptions, ChunkPreview, IndexHealth, IndexRetry } from "../../../index.js";
import type { Define } from "../cli.js";
import { count, indent, joined, lines, oneLine } from "../render/layout.js";
import { style } from "../render/style.js";
import { wholeNumber, wholeNumberOrZero } from "../values.js";

const ENTRIES_SHOWN = 50;

function renderHealth({ items, total, vectors }: IndexHealth): string {
  const entries = items.slice(0, ENTRIES_SHOWN).map(({ state, path, reason }) => {
    const heading = joined((state === "failed" ? style.red : style.yellow)(state), oneLine(path));
    return lines(heading, reason && style.dim(`  ${oneLine(reason)}`));
  });
  return lines(
    total === 0 && "Search has every source as it is now.",
    ...entries,
    total > ENTRIES_SHOWN && style.dim(`Add --json to list all ${total}.`),
    `${count(vectors.passages, "passage")}, ${vectors.pending} awaiting embedding.`,
  );
}

const renderRetry = (result: IndexRetry) =>
  lines(
    `Read ${count(result.retried, "file")} again, and embedded ${count(result.embedded, "passage")}.`,
    renderHealth(result),
  );

function renderChunks({ title, chunking, items, total }: ChunkPreview): string {
  const { strategy, size, overlap } = chunking;
  const chunks = items.map(({ text, lines: span, page }, place) => {
    const where = page ? `page ${page}` : span && `lines ${span.join("-")}`;
    const facts = joined(where, count(text.length, "character"));
    return `\n${style.cyan(`#${place + 1}`)}  ${style.dim(facts)}\n${indent(text)}`;
  });
  return lines(
    style.bold(oneLine(title)),
    style.dim(`${count(total, "chunk")}. Prose: ${strategy}, size ${size}, overlap ${overlap}.`),
    chunks.join("\n"),
  );
}

export const index: Define = (command, cli) => {
  command
    .command("health")
    .description("List what is changed, failed or never chunked, and what awaits embedding")
    .action(cli.call((acervo) => acervo.index.health(), renderHealth));
  command
    .command("retry")
    .description("Read failed and changed sources again, and embed what waits")
    .option("--publish", "publish the drafts of articles too")
    .action(
      cli.call((acervo, options: { publish?: true }) => acervo.index.retry(options), renderRetry),
    );
  command
    .command("chunks <ref>")
    .description("Show how a source is cut, or would be with other settings")
    .option("--strategy <strategy>", "structure, meaning or fixed")
    .option("--size <n>", "the most characters in a chunk", wholeNumber)
    .option("--overlap <n>", "how many characters a chunk repeats of the last", wholeNumberOrZero)
    .action(
      cli.call(
        (acervo, ref: string, options: ChunkOptions) => acervo.index.chunks(ref, options),
        renderChunks,
      ),
    );
};
