import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cachedEmbedder } from "./cached-embedder.js";
import { openCase } from "./case-workspace.js";
import { openCaseInDatabase } from "./database-case.js";
import { scoreMode, scoreVariants } from "./run-case.js";
import { Scoreboard } from "./scoreboard.js";
import { sets } from "./sets.js";
import { ablations, baselines, fileAblations } from "./variants.js";

const known = sets.map(({ name }) => name);
const USAGE = `Usage: npm run bench:quality -- DATA [--sets A,B] [--ablate] [--cascade] [--reindex] [--cache DIR] [--database URL]
DATA is the folder of the sets, laid out as docs/benchmarks.md describes.
--database runs on that PostgreSQL, in schemas that it creates and drops.
Sets: ${known.join(", ")}`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: "string", default: known.join(",") },
    ablate: { type: "boolean", default: false },
    cascade: { type: "boolean", default: false },
    reindex: { type: "boolean", default: false },
    database: { type: "string" },
    cache: { type: "string", default: join(homedir(), ".cache", "acervo-bench") },
  },
});
const [data, ...extra] = positionals;
const chosen = values.sets.split(",");
if (!data || !existsSync(data) || extra.length > 0 || chosen.some((one) => !known.includes(one))) {
  console.error(USAGE);
  process.exit(2);
}

const { cache, reindex, database } = values;
mkdirSync(cache, { recursive: true });
const embedder = cachedEmbedder(cache);
try {
  for (const set of sets.filter(({ name }) => chosen.includes(name))) {
    const board = new Scoreboard(set);
    for (const one of set.read(data, cache)) {
      const ablated = one.folder ? fileAblations : ablations;
      const variants = values.ablate ? [...baselines, ...ablated] : baselines;
      const workspace = database
        ? await openCaseInDatabase(one, database, embedder)
        : await openCase(one, { cache, embedder, reindex });
      try {
        await scoreMode(workspace, one.queries, board, "Acervo");
        if (values.cascade) await scoreMode(workspace, one.queries, board, "Cascade", "cascade");
        await workspace.acervo.close();
        await scoreVariants(workspace, one.queries, board, { variants, embedder });
      } finally {
        await workspace.discard?.();
      }
    }
    console.log(board.toMarkdown());
  }
} finally {
  await embedder.release();
}
