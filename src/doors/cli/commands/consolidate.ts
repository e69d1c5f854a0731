import type { Consolidated, ConsolidateInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { headline } from "../render/items.js";
import { count, lines, table } from "../render/layout.js";
import { style } from "../render/style.js";
import { repeated } from "../values.js";

function render({ items, total, waiting, withdrawn }: Consolidated): string {
  const rows = items.map((item) => [
    style.dim(item.confidence?.toFixed(2) ?? ""),
    item.kind ?? "",
    headline(item),
  ]);
  return lines(
    total > 0 && table(rows),
    total > 0
      ? `Wrote ${count(total, "proposal")}, and changed no record.`
      : "Found nothing new to tidy.",
    withdrawn > 0 && `Withdrew ${count(withdrawn, "proposal")} that later changes had overtaken.`,
    waiting > 0 &&
      `${count(waiting, "earlier proposal still waits", "earlier proposals still wait")}.`,
    total + waiting > 0 &&
      style.dim("Decide in `acervo review`, or with `acervo proposals apply --accept REF`."),
  );
}

export const consolidate: Define = (command, cli) => {
  command
    .option(
      "--kind <kind>",
      "only merge_aliases, discover_community, move_entity, split_folder or merge_duplicates (repeatable)",
      repeated,
    )
    .action(
      cli.call(
        (acervo, { kind }: { kind?: ConsolidateInput["kinds"] }) =>
          acervo.consolidate({ kinds: kind }),
        render,
      ),
    );
};
