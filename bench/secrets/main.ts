// How often redaction fires on text that holds next to no secrets:
// node bench/run.js secrets FOLDER [--list]
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { looksBinary } from "../../src/text/decode.js";
import { findSecrets } from "../../src/text/secrets/secrets.js";
import { readJsonLines } from "../quality/json-lines.js";

const { values, positionals } = parseArgs({
  options: { list: { type: "boolean" } },
  allowPositionals: true,
});
const [folder] = positionals;
if (!folder) {
  console.error("Name a folder of text: node bench/run.js secrets FOLDER [--list]");
  process.exit(2);
}

function stringsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsOf) : [];
}

/** Each string of a JSON file, or else the whole file. */
function textsOf(file: string): string[] {
  try {
    if (/\.jsonl(?:\.gz)?$/.test(file)) return stringsOf(readJsonLines(file));
    if (file.endsWith(".json")) return stringsOf(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  const bytes = readFileSync(file);
  return looksBinary(bytes) ? [] : [bytes.toString("utf8")];
}

// A text that is repeated counts once.
const groups = new Map<string, Set<string>>();
for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
  if (!entry.isFile()) continue;
  const file = join(entry.parentPath, entry.name);
  const [group = "."] = relative(folder, entry.parentPath).split(sep);
  const texts = groups.get(group) ?? new Set();
  for (const text of textsOf(file)) texts.add(text);
  groups.set(group, texts);
}

console.log(
  "| Folder | Texts | Million characters | Keys | Guesses | CPU ms |\n|---|---|---|---|---|---|",
);
for (const [group, texts] of [...groups].sort(([a], [b]) => a.localeCompare(b))) {
  const began = process.cpuUsage();
  const found = [...texts].flatMap((text) => findSecrets(text).map((one) => ({ text, ...one })));
  const { user, system } = process.cpuUsage(began);
  const size = [...texts].reduce((sum, text) => sum + text.length, 0) / 1e6;
  const guesses = found.filter(({ guess }) => guess).length;
  const counts = [texts.size, size.toFixed(2), found.length - guesses, guesses];
  console.log(`| ${[group || ".", ...counts, Math.round((user + system) / 1000)].join(" | ")} |`);
  for (const { text, start, end, guess } of values.list ? found : []) {
    const value = text.slice(start, Math.min(end, start + 60));
    const shown = `${text.slice(Math.max(0, start - 50), start)}⟦${value}⟧${text.slice(end, end + 20)}`;
    console.error(guess ? "guess" : "key  ", JSON.stringify(shown));
  }
}
