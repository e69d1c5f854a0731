import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";

type Node = TreeSitter.Node;

const PACKAGE = "@vscode/tree-sitter-wasm";
/**
 * Recovering from errors can take quadratic time, so a parse has a budget. The parser reports every
 * hundred steps, and valid code needs well under one report for this many characters. A timeout
 * would cut the same file differently from one run to the next.
 */
const CHARACTERS_A_REPORT = 20;
/** Deeper than this, a node is an expression or data, and is cut by lines. */
const DEEPEST = 12;
/** What belongs to the definition below it. */
const PREAMBLE = /comment|decorator|attribute_item|attribute_list|annotation|access_specifier/;

/** A line, counted from 0, on which a chunk may start. */
export interface Cut {
  row: number;
  /** It is an edge of a definition too large for one chunk, whose parts should stay apart. */
  firm: boolean;
}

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

/** Calls `read` with the syntax tree, then frees it. Undefined if the parser had to give up. */
export async function withTree<T>(
  grammar: string,
  text: string,
  read: (root: Node) => T,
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

/** The rows where a node's children start, each with the comments and decorators just above it. */
function startsOf(parent: Node, from: number) {
  const starts: { row: number; nodes: Node[] }[] = [{ row: from, nodes: [] }];
  let lastRow = parent.startPosition.row;
  let inPreamble = false;
  for (const node of parent.namedChildren) {
    if (!node) continue;
    const { row } = node.startPosition;
    const end = node.endPosition;
    const onNewLine = row > lastRow;
    const continues: boolean = inPreamble && row <= lastRow + 1;
    if (onNewLine && !continues) starts.push({ row, nodes: [] });
    starts.at(-1)?.nodes.push(node);
    // A comment that trails a line of code says nothing of the next line.
    const leads: boolean = onNewLine || continues || starts[0]?.nodes[0] === node;
    inPreamble = leads && PREAMBLE.test(node.type);
    lastRow = Math.max(row, end.column === 0 ? end.row - 1 : end.row);
  }
  return starts;
}

/** In order. Goes into a node only if it does not fit. `fits` takes rows, the end excluded. */
export function definitionCuts(
  root: Node,
  rows: number,
  fits: (from: number, to: number) => boolean,
): Cut[] {
  const cuts: Cut[] = [];
  function visit(parent: Node, from: number, to: number, depth: number): void {
    const starts = startsOf(parent, from);
    for (const [at, { row, nodes }] of starts.entries()) {
      const end = starts[at + 1]?.row ?? to;
      const isLarge = !fits(row, end);
      if (at > 0) cuts.push({ row, firm: isLarge });
      if (!isLarge || depth === DEEPEST || end - row < 2) continue;
      const size = (node: Node) => (PREAMBLE.test(node.type) ? 0 : node.endIndex - node.startIndex);
      const [main] = nodes.toSorted((a, b) => size(b) - size(a));
      if (main) visit(main, row, end, depth + 1);
      cuts.push({ row: end, firm: true });
    }
  }
  visit(root, 0, rows, 0);
  return cuts;
}
