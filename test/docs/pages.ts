import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const guides = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

export const read = (page: string) => readFileSync(join(root, page), "utf8");

const FENCE = /^```(\w*)\n([\s\S]*?)^```$/gm;

export const proseOf = (page: string) => read(page).replace(FENCE, "");

/** Each shell command and each script of a page, in order. */
export function examplesOf(page: string) {
  return [...read(page).matchAll(FENCE)].flatMap(([, language, code]) => {
    if (language === "js" || language === "ts") return [{ isScript: true, code }];
    if (language !== "sh") return [];
    // A here-document or a quoted program spans lines, so its block stays whole.
    if (/<<|-c '/.test(code)) return [{ isScript: false, code }];
    const lines = code.replaceAll("\\\n", "").replaceAll("|\n", "|").trim().split("\n");
    return lines.map((line) => ({ isScript: false, code: line.replace(/ +# .*/, "") }));
  });
}
