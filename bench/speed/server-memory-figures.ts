import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Corpus, embeddedText } from "./corpus.js";
import type { Figures, Workload } from "./figures.js";
import { diskMegabytes } from "./footprint.js";
import { withServer } from "./mcp-server.js";
import { PEERS } from "./peers.js";
import { storeAt } from "./places.js";
import { latency } from "./timing.js";

const PROGRAM = join(PEERS, "node_modules/@modelcontextprotocol/server-memory/dist/index.js");
const WARM_UP = 2;
const SEARCHES = 40;
const WRITES = 10;

const entity = (name: string, text: string) => ({ name, entityType: "note", observations: [text] });

/** Its store is written directly, one entity a passage, since every call rewrites the whole file. */
export async function measureServerMemory(
  corpus: Corpus,
  size: number,
  { questions, writes }: Workload,
): Promise<Figures> {
  const folder = storeAt("server-memory");
  const file = join(folder, "memory.jsonl");
  const lines = Array.from({ length: size }, (_, index) =>
    JSON.stringify({ type: "entity", ...entity(`p${index}`, embeddedText(corpus.passage(index))) }),
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, lines.join("\n"));
  const disk = diskMegabytes(folder);
  return withServer([PROGRAM], { MEMORY_FILE_PATH: file }, async ({ call, megabytes }) => ({
    disk,
    mcpSearch: await latency(questions.slice(0, WARM_UP + SEARCHES), WARM_UP, (query) =>
      call("search_nodes", { query }),
    ),
    memory: megabytes(),
    write: await latency([...writes.slice(0, WARM_UP + WRITES).entries()], WARM_UP, ([n, text]) =>
      call("create_entities", { entities: [entity(`w${n}`, text)] }),
    ),
  })).finally(() => rmSync(folder, { recursive: true }));
}
