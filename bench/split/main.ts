import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { startServer } from "../../src/doors/server/server.js";
import { cachedEmbedder } from "../quality/cached-embedder.js";
import type { Case } from "../quality/case.js";
import { type CaseWorkspace, openCase } from "../quality/case-workspace.js";
import { scoreMode } from "../quality/run-case.js";
import { Scoreboard } from "../quality/scoreboard.js";
import { sets } from "../quality/sets.js";

const SETS = "locomo,coding-chats,coding-chats-held-out,xquad-en,xquad-es-on-en";
/** The device holds one in this many conversations or documents. */
const SPLITS = { "Half on each": 2, "A tenth on the device": 10 };

const [data, chosen = SETS] = process.argv.slice(2);
if (!data) {
  console.error("Usage: node bench/run.js split DATA [SET,SET]");
  process.exit(2);
}

const cache = join(homedir(), ".cache", "acervo-bench");
mkdirSync(cache, { recursive: true });
const embedder = cachedEmbedder(cache);

function openPart(one: Case, keeps: (at: number) => boolean): Promise<CaseWorkspace> {
  const [conversations, documents] = [one.conversations ?? [], one.documents ?? []];
  const part = {
    ...one,
    conversations: conversations.filter((_, at) => keeps(at)),
    documents: documents.filter((_, at) => keeps(at)),
  };
  return openCase(part, { cache, embedder });
}

async function scoreSplit(one: Case, label: string, every: number, board: Scoreboard) {
  const there = await openPart(one, (at) => at % every !== 0);
  await there.acervo.close();
  const options = { port: 0, host: "127.0.0.1", allowedHosts: [], webFolder: cache };
  const server = await startServer({ ...options, dir: there.acervo.dir, warn: console.error });
  const here = await openPart(one, (at) => at % every === 0);
  try {
    await here.acervo.remote.add("team", server.url, { token: server.token });
    const answerOf: CaseWorkspace["answerOf"] = (hit) => (hit.remote ? there : here).answerOf(hit);
    await scoreMode({ ...here, answerOf }, one.queries, board, label);
  } finally {
    await here.acervo.remote.remove("team");
    await here.acervo.close();
    await server.close();
  }
}

for (const set of sets.filter(({ name }) => chosen.split(",").includes(name))) {
  const board = new Scoreboard(set);
  for (const one of set.read(data, cache)) {
    const whole = await openCase(one, { cache, embedder });
    await scoreMode(whole, one.queries, board, "One store");
    await whole.acervo.close();
    for (const [label, every] of Object.entries(SPLITS)) await scoreSplit(one, label, every, board);
  }
  console.log(board.toMarkdown());
}
await embedder.release();
