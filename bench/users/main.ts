// What one user's write and search cost among few users, and among many.
import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Acervo, type Embedder, open } from "../../src/index.js";
import { sentence } from "../costs/stores.js";
import { CACHE } from "../speed/places.js";
import { figure, table } from "../speed/tables.js";
import { percentile, timed } from "../speed/timing.js";

const FEW = 10;
const MEMORIES = 100;
const ROUNDS = 100;

const { values } = parseArgs({
  options: { users: { type: "string", default: "10000" }, database: { type: "string" } },
});

/** The sum of a fixed vector for each word. A real model's time would hide that of the store. */
function vectorOf(text: string): Float32Array {
  const vector = new Float32Array(384);
  for (const word of text.toLowerCase().split(" ")) {
    const bits = createHash("sha384").update(word).digest();
    for (let at = 0; at < 384; at++)
      vector[at] = (vector[at] ?? 0) + (((bits[at >> 3] ?? 0) >> (at & 7)) & 1) - 0.5;
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}
const embedder: Embedder = {
  id: "sum-of-words",
  embedQuery: async (text) => vectorOf(text),
  embedPassages: async (texts) => texts.map(vectorOf),
};

const userOf = (acervo: Acervo, n: number) => acervo.user(`user${n}@example.com`);

/** A filled workspace is kept, and one that was cut short is filled on. */
async function filled(users: number): Promise<Acervo> {
  const dir = join(CACHE, `users-${values.database ? "postgres" : "folder"}-${users}`);
  mkdirSync(dir, { recursive: true });
  const databaseUrl = values.database ? `${values.database}?schema=users_${users}` : "";
  const acervo = await open({ dir, databaseUrl, embedder });
  for (let n = (await acervo.users.list({ limit: 1 })).total; n < users; n++) {
    const texts = Array.from({ length: MEMORIES }, (_, at) => sentence(n * MEMORIES + at));
    await userOf(acervo, n).memories.addMany(texts.map((text) => ({ text })));
    if (n % 100 === 0) console.error(`${n} of ${users} users`);
  }
  return acervo;
}

const sizes = [FEW, Number(values.users)];
const stores: Acervo[] = [];
for (const size of sizes) stores.push(await filled(size));
for (const acervo of stores) for (let n = 0; n < FEW; n++) await userOf(acervo, n).sync();

const added: { user: Acervo; ref: string }[] = [];
const calls: Record<string, (acervo: Acervo, round: number) => Promise<unknown>> = {
  "A user's search": (acervo, round) =>
    userOf(acervo, round % FEW).search({ query: sentence(round) }),
  "A user's context": (acervo, round) => userOf(acervo, round % FEW).context(),
  async "A user's write"(acervo, round) {
    const user = userOf(acervo, round % FEW);
    added.push({ user, ...(await user.memories.add({ text: `Note ${round} of ${Date.now()}` })) });
  },
  "`status`": (acervo) => acervo.status(),
  "`brains.list`": (acervo) => acervo.brains.list(),
  "`review.list`": (acervo) => acervo.review.list(),
  "A search that names no user": (acervo, round) => acervo.search({ query: sentence(round) }),
  "`users.list`, of ten": (acervo) => acervo.users.list({ limit: FEW }),
};

const rows: string[][] = [];
for (const [label, call] of Object.entries(calls)) {
  const times = stores.map((): number[] => []);
  // In turn, so that a busy moment slows both alike.
  for (let round = 0; round < (label.startsWith("A user's") ? ROUNDS : 5); round++) {
    for (const [at, acervo] of stores.entries())
      times[at]?.push(await timed(() => call(acervo, round)));
  }
  const [few = 0, many = 0] = times.map((all) => percentile(all, 0.5));
  rows.push([label, figure(few), figure(many), figure(many / few)]);
}
for (const { user, ref } of added) await user.memories.remove(ref);
for (const acervo of stores) await acervo.close();
console.log(
  table(["Median ms", ...sizes.map((size) => `${size.toLocaleString("en")} users`), "Ratio"], rows),
);
