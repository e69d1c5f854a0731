import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";

const PACKAGE = "@vscode/tree-sitter-wasm";
/**
 * Recovering from errors can take quadratic time. The parser reports every hundred steps, and sound
 * code needs well under one report for this many characters. Unlike a clock, steps always agree.
 */
const CHARACTERS_A_REPORT = 20;

const load = createRequire(import.meta.url);
const parsers = new Map<string, Promise<TreeSitter.Parser>>();
let started: Promise<void> | undefined;

async function newParser(grammar: string): Promise<TreeSitter.Parser> {
  const { Language, Parser }: typeof TreeSitter = load(PACKAGE);
  started ??= Parser.init();
  await started;
  const language = await Language.load(load.resolve(`${PACKAGE}/wasm/tree-sitter-${grammar}.wasm`));
  return new Parser().setLanguage(language);
}

/** Lends `read` the syntax tree, then frees it. Undefined if the parser had to give up. */
export async function withTree<T>(
  grammar: string,
  text: string,
  read: (root: TreeSitter.Node) => T,
): Promise<T | undefined> {
  const loading = parsers.get(grammar) ?? newParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  let reportsLeft = text.length / CHARACTERS_A_REPORT;
  const tree = parser.parse(text, null, { progressCallback: () => reportsLeft-- < 0 });
  if (!tree) {
    // It would otherwise resume this text when given the next.
    parser.reset();
    return undefined;
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
