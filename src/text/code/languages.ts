import { posix } from "node:path";

/** The endings that each packaged grammar reads. C is close enough to C++ to find definitions. */
const ENDINGS = {
  typescript: "ts mts cts",
  tsx: "tsx",
  javascript: "js mjs cjs jsx",
  python: "py pyi pyw",
  go: "go",
  rust: "rs",
  java: "java",
  cpp: "c h cc cpp cxx hh hpp hxx",
  "c-sharp": "cs",
  ruby: "rb rake gemspec",
  php: "php",
  bash: "sh bash",
};

const WITHOUT_GRAMMAR = new Set(
  `kt kts swift scala dart lua pl pm r jl ex exs erl hs ml fs clj zig nim m mm groovy gradle vue
   svelte astro sql ps1 zsh fish css scss less proto graphql tf sol`.split(/\s+/),
);

const GRAMMARS = new Map(
  Object.entries(ENDINGS).flatMap(([grammar, endings]) =>
    endings.split(" ").map((ending) => [ending, grammar] as const),
  ),
);

const endingOf = (path: string) => posix.extname(path).slice(1).toLowerCase();

export const grammarOf = (path: string) => GRAMMARS.get(endingOf(path));

/** Whether a file is in a programming language, with or without a grammar. */
export function isCode(path: string): boolean {
  return grammarOf(path) !== undefined || WITHOUT_GRAMMAR.has(endingOf(path));
}
