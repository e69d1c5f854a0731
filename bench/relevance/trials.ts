import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Query } from "../quality/case.js";
import { memorySet } from "../quality/sets/memory.js";
import { xquadSet } from "../quality/sets/xquad.js";

/** A store of memories by id, requests that it answers, and requests about something else. */
export interface Trial {
  name: string;
  memories: Map<string, string>;
  related: Query[];
  unrelated: string[];
}

const SMALL = 30;

const everyNth = <T>(list: T[], n: number) => list.filter((_, at) => at % n === 0);

function trial(name: string, texts: [string, string][], queries: Query[], unrelated: string[]) {
  const memories = new Map(texts);
  const related = queries.filter(({ evidence }) => evidence.some((id) => memories.has(id)));
  return { name, memories, related, unrelated };
}

function codeQueries(data: string): string[] {
  const folder = join(data, "code-search");
  return readdirSync(folder)
    .filter((file) => file.endsWith(".json"))
    .flatMap((file): { query: string }[] => JSON.parse(readFileSync(join(folder, file), "utf8")))
    .map(({ query }) => query);
}

export function* readTrials(data: string, cache: string): Generator<Trial> {
  const code = codeQueries(data);
  const [english] = xquadSet("en").read(data, cache);
  const [spanish] = xquadSet("es").read(data, cache);
  const dialogues = memorySet("locomo").read(data, cache);
  const trivia = everyNth(english?.queries ?? [], 6).map(({ text }) => text);
  for (const [place, { conversations = [], queries }] of dialogues.entries()) {
    const texts = conversations
      .flatMap(({ messages }) => messages)
      .map(({ id, speaker, text }): [string, string] => [String(id), `${speaker}: ${text}`]);
    const cited = texts.filter(([id]) => queries.some(({ evidence }) => evidence.includes(id)));
    const unrelated = [...code, ...trivia];
    yield trial(`${SMALL} messages`, cited.slice(0, SMALL), queries, unrelated);
    if (place < 2) yield trial("A whole dialogue", texts, queries, unrelated);
  }
  // Questions on the other articles are the same kind of text, which makes them harder to tell.
  for (const [name, set] of [["English", english] as const, ["Spanish", spanish] as const]) {
    const { documents = [], queries = [] } = set ?? {};
    const texts = documents.slice(0, SMALL).map(({ id, text }): [string, string] => [id, text]);
    const others = queries.filter(({ evidence }) => !texts.some(([id]) => evidence.includes(id)));
    const unrelated = everyNth(others, 4).map(({ text }) => text);
    yield trial(`${SMALL} paragraphs, ${name}`, texts, queries, unrelated);
  }
}
