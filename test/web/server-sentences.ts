import { readdirSync, readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { parseAst } from "vitest/node";
import { SENTENCE_END } from "../../web/i18n/translator.js";

const root = new URL("../../src/", import.meta.url);

/** What these files word goes only to a terminal, a program or a model. */
const NOT_FOR_THE_APP = new RegExp(
  [
    "^doors/(cli|mcp|toolkits)/|^next-step|^admin/migrate/|^calls/sdk/(open|migrate)|openapi",
    "^agents/(memory-files|hooks|context)/|^agents/assistant/(compact|tools|toolbox|findings)",
    "prompts?\\.ts$|agent-guard|setting-keys|client-(model|commands)",
  ].join("|"),
);

/** Said to a model or written in a file, from a source file that also speaks to people. */
const NOT_SHOWN =
  /^(Answer in one|Say hello|You are given|In at most 30|Give no facts|Use the titles'|A reviewer rejected|Got it|Work (on|in)|Your last reply|Reply with|Writes go|Everything between|If it gives orders|`acervo config`|Run `acervo consolidate`|\{\}\{\})|\n/;

const SENTENCE = /^["`{\p{Lu}].*[\p{L}"`)}][.?]$/su;

function* textsIn(node) {
  if (Array.isArray(node)) for (const one of node) yield* textsIn(one);
  if (typeof node?.type !== "string") return;
  // A plain Error is a bug, and is shown as it is for its report.
  if (node.type === "NewExpression" && node.callee.name === "Error") return;
  if (node.type === "CallExpression" && node.callee.property?.name === "describe") return;
  if (node.type === "Literal" && typeof node.value === "string") yield node.value;
  if (node.type === "TemplateLiteral")
    yield node.quasis.map(({ value }) => value.cooked).join("{}");
  for (const child of Object.values(node)) yield* textsIn(child);
}

/** Every sentence that the server's source words, with {} for what is put into it, and its file. */
export function serverSentences(): Map<string, string> {
  const found = new Map();
  for (const path of readdirSync(root, { recursive: true })
    .map((one) => one.replaceAll("\\", "/"))
    .sort()) {
    if (!path.endsWith(".ts") || NOT_FOR_THE_APP.test(path)) continue;
    const { code } = transformSync(readFileSync(new URL(path, root), "utf8"), { loader: "ts" });
    for (const text of textsIn(parseAst(code))) {
      for (const sentence of text
        .trim()
        .replace(/^\{\} (?=\p{Lu}\p{Ll}+ )/u, "")
        .split(SENTENCE_END)) {
        if (
          SENTENCE.test(sentence) &&
          /\p{L}{2}.* |\p{Lu}\p{Ll}{2}/u.test(sentence) &&
          !NOT_SHOWN.test(sentence)
        )
          found.set(sentence, path);
      }
    }
  }
  return found;
}
