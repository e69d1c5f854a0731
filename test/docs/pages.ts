import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const manual = readdirSync(join(root, "docs"), { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name.replaceAll("\\", "/")}`);

export const read = (page: string) => readFileSync(join(root, page), "utf8");

const FENCE = /^```(\w*)\n([\s\S]*?)^```$/gm;

export const proseOf = (page: string) => read(page).replace(FENCE, "");

export interface Example {
  isScript: boolean;
  code: string;
  /** What a `console` block shows below the command. */
  output?: string;
}

const linesOf = (code) => code.replaceAll("\\\n", "").replaceAll("|\n", "|").trim().split("\n");

/** Each shell command and each script of a page, in order. */
export function examplesOf(page: string): Example[] {
  return [...read(page).matchAll(FENCE)].flatMap(([, language, code]) => {
    if (language === "js" || language === "ts") return [{ isScript: true, code }];
    if (language === "console") {
      const [, ...commands] = code.split(/^\$ /m).map(linesOf);
      return commands.map(([code, ...rest]) => ({
        isScript: false,
        code,
        output: rest.join("\n"),
      }));
    }
    if (language !== "sh") return [];
    // A here-document or a quoted program spans lines, so its block stays whole.
    if (/<<|-c '/.test(code)) return [{ isScript: false, code }];
    return linesOf(code).map((line) => ({ isScript: false, code: line.replace(/ +# .*/, "") }));
  });
}
