import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

export function readJsonLines<Row>(file: string): Row[] {
  const bytes = readFileSync(file);
  const text = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString("utf8");
  return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}
