// How long each hook takes in a large workspace, beside an empty Node process. See docs/benchmarks.md.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { type Embedder, open } from "../../src/index.js";
import { createEmbedder, DEFAULT_MODEL } from "../../src/models/embeddings.js";
import { Corpus } from "../speed/corpus.js";
import { CHILD_ENV, COMMAND, storeAt } from "../speed/places.js";
import { table } from "../speed/tables.js";
import { percentile, timed } from "../speed/timing.js";

const PASSAGES = 100_000;
const MEMORIES = 500;
const PER_CONVERSATION = 100;
const CHATS = 15;

const [data] = process.argv.slice(2);
if (!data) {
  console.error("Usage: node bench/run.js hooks DATA");
  process.exit(2);
}
const corpus = new Corpus(data);
const dir = storeAt("hooks");
const memories = corpus.messages
  .map(({ text }) => text)
  .filter((text) => text.length > 80 && text.length < 200)
  .slice(0, MEMORIES);

/** No hook compares a message's vector, so messages take those of the memories in turn. */
async function fill(model: Embedder): Promise<void> {
  const first = await open({ dir, watch: false });
  for (const text of memories) await first.memories.add({ text });
  await first.sync().finally(() => first.close());
  const vectors = await model.embedPassages(memories.slice(0, PER_CONVERSATION));
  const embedPassages = async (texts: string[]) =>
    texts.flatMap((_, at) => vectors[at % vectors.length] ?? []);
  const acervo = await open({
    dir,
    watch: false,
    embedder: { id: model.id, embedQuery: (text) => model.embedQuery(text), embedPassages },
  });
  for (let from = 0; from < PASSAGES; from += PER_CONVERSATION) {
    await acervo.conversations.add(corpus.conversation(from, PER_CONVERSATION));
  }
  await acervo.sync().finally(() => acervo.close());
  writeFileSync(`${dir}.filled`, "");
}

mkdirSync(dir, { recursive: true });
if (!existsSync(`${dir}.filled`)) {
  const model = createEmbedder({ provider: "local", model: DEFAULT_MODEL });
  await fill(model).finally(() => model.close?.());
}

const options = { env: CHILD_ENV, encoding: "utf8" } as const;
const times = new Map<string, number[]>();

async function time(name: string, work: () => unknown): Promise<void> {
  times.set(name, [...(times.get(name) ?? []), await timed(work)]);
}

function hook(event: object, mustAdd = true): void {
  const input = JSON.stringify({ cwd: dir, ...event });
  const reply = execFileSync(process.execPath, [COMMAND, "--dir", dir, "hook", "--as", "bench"], {
    ...options,
    input,
  });
  // A hook that fails exits 0 too, and sooner.
  if (mustAdd && !reply.includes("memory:"))
    throw new Error(`The hook added no memory for ${input}`);
}

for (let chat = 0; chat < CHATS; chat++) {
  const session_id = `${Date.now()}`;
  const asked = (at: number) => ({
    session_id,
    hook_event_name: "UserPromptSubmit",
    prompt: memories.at(at),
  });
  await time("Empty Node", () => execFileSync(process.execPath, ["-e", ""], options));
  await time("Start", () => hook({ session_id: "start", hook_event_name: "SessionStart" }));
  await time("A chat's first prompt", () => hook(asked(chat)));
  await time("A later prompt", () => hook(asked(-1 - chat)));
  const tool_input = { command: "pytest tests/test_orders.py" };
  await time("A tool call", () =>
    hook({ session_id, hook_event_name: "PostToolUse", tool_input }, false),
  );
}

const median = (name: string) => percentile(times.get(name) ?? [], 0.5);
const rows = [...times.keys()].map((name) => [
  name,
  median(name).toFixed(0),
  (median(name) / median("Empty Node")).toFixed(1),
]);
console.log(table(["", "ms", "× empty Node"], rows));
