// node bench/run.js consolidate quality [FIRST_SEED] [SEEDS]
// node bench/run.js consolidate speed [ENTITIES]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Item, open } from "../../src/index.js";
import { plantDistrict } from "./planting.js";
import { type Planted, World } from "./world.js";

/** A group or a part of a folder is found if it has this Jaccard overlap with the planted one. */
const OVERLAP = 0.7;

process.env.ACERVO_EMBEDDINGS = "off";

async function consolidated(world: World) {
  const dir = mkdtempSync(join(tmpdir(), "acervo-bench-"));
  try {
    writeFileSync(join(dir, "acervo.yaml"), "embeddings:\n  provider: off\n");
    for (const { folder, text, ...fields } of world.memories) {
      const place = join(dir, "brains/default/memories", folder);
      const matter = Object.entries({ ...fields, status: "confirmed", created: "2026-01-01" })
        .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
        .join("");
      mkdirSync(place, { recursive: true });
      writeFileSync(join(place, `${fields.id}.md`), `---\n${matter}---\n${text}\n`);
    }
    const indexing = await open({ dir });
    await indexing.sync();
    await indexing.close();
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    const acervo = await open({ dir });
    const { items } = await acervo.consolidate();
    const seconds = (performance.now() - start) / 1000;
    const { user, system } = process.cpuUsage(cpu);
    const { total: entities } = await acervo.entities.list({ limit: 1 });
    await acervo.close();
    return { items, entities, seconds, cpuSeconds: (user + system) / 1e6 };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

function partsOf({ payload }: Item): string[][] {
  const { keep, merge, entity, to, entities, parts } = payload as Record<string, string> & {
    entities?: string[];
    parts?: { records: string[] }[];
  };
  const pair = [keep, merge, entity, to].flatMap((one) => one ?? []);
  return parts?.map(({ records }) => records) ?? [entities ?? pair];
}

function matches(item: Item, { kind, parts }: Planted): boolean {
  const overlaps = (a: string[], b: string[]) =>
    a.filter((one) => b.includes(one)).length >= OVERLAP * new Set([...a, ...b]).size;
  const found = partsOf(item);
  return (
    kind.split(",")[0] === item.kind &&
    found.length === parts.length &&
    parts.every((part) => found.some((other) => overlaps(part, other)))
  );
}

async function quality(first = 101, seeds = 10): Promise<void> {
  const tallies = new Map<string, Record<"planted" | "found" | "proposed" | "right", number>>();
  const tally = (kind: string) => {
    const counts = tallies.get(kind) ?? { planted: 0, found: 0, proposed: 0, right: 0 };
    tallies.set(kind, counts);
    return counts;
  };
  for (let seed = first; seed < first + seeds; seed++) {
    const world = new World(seed);
    plantDistrict(world, "work");
    const { items } = await consolidated(world);
    for (const planted of world.planted) {
      tally(planted.kind).planted++;
      if (items.some((item) => matches(item, planted))) tally(planted.kind).found++;
    }
    for (const item of items) {
      tally(item.kind ?? "").proposed++;
      if (world.planted.some((planted) => matches(item, planted))) tally(item.kind ?? "").right++;
    }
  }
  const share = (part: number, whole: number) => (whole ? (part / whole).toFixed(2) : "-");
  console.log("| Kind | Planted | Proposed | Precision | Recall |\n|---|---|---|---|---|");
  for (const [kind, { planted, found, proposed, right }] of tallies) {
    const cells = [kind, planted, proposed, share(right, proposed), share(found, planted)];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

async function speed(size = 50_000): Promise<void> {
  const world = new World(1);
  const named = () => new Set(world.memories.flatMap(({ entities }) => entities[0]?.name ?? []));
  for (let district = 0; named().size < size; district++) plantDistrict(world, `d${district}`);
  const { items, ...figures } = await consolidated(world);
  console.log({ memories: world.memories.length, proposals: items.length, ...figures });
}

const [mode = "quality", ...numbers] = process.argv.slice(2);
if (mode !== "quality" && mode !== "speed") throw new Error("Name a mode: quality or speed.");
await { quality, speed }[mode](...numbers.map(Number));
