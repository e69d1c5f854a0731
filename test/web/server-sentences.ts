import { readdirSync, readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { parseAst } from "vitest/node";

const root = new URL("../../src/", import.meta.url);

/** What these files word goes only to a terminal, a program or a model. */
const NOT_FOR_THE_APP = new RegExp(`^(${["doors/(cli|mcp|toolkits)/"].join("|")})`);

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
      for (const sentence of text.trim().split(/(?<=[\p{L}"`)}][.?]) (?=["`{\p{Lu}])/u)) {
        if (
          SENTENCE.test(sentence) &&
          /\p{L}{2}.* |\p{Lu}\p{Ll}{2}/u.test(sentence) &&
          !found.has(sentence)
        )
          found.set(sentence, path);
      }
    }
  }
  return found;
}
