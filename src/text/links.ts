import { type Line, scanLines } from "./markdown-lines.js";
import { relativeTarget } from "./replace-links.js";
import { wikilinkName } from "./wikilink.js";

// Stands in for inline code. Unlike a space, it does not let what follows it start a tag.
const CODE = "\ufffc";

const WIKILINK = /(?<!\\)\[\[([^[\]\n]+)\]\]/g;
const DESTINATION = /<([^<>\n]{1,1000})>|((?:[^\s()[\]]|\([^\s()]{0,200}\)){1,1000})/.source;
const INLINE_LINK = new RegExp(`\\]\\( ?(?:${DESTINATION})(?=\\)| +["'()])`, "g");
const DEFINITION = new RegExp(`^ {0,3}\\[[^^[\\]\\n][^[\\]\\n]*\\]: *(?:${DESTINATION})`, "gm");

const TAG = /(?<!\S)#([\p{L}\p{N}_][\p{L}\p{N}\p{M}_/-]{0,199})(?![\p{L}\p{N}\p{M}_/#-])/gu;
const NOT_TAGGED = /\[\[[^[\]\n]+\]\]|<[a-z][^<>\n]*>/gi;
// Three or four letters from a to f are often a word (#add, #cafe), unless they repeat (#fff).
const COLOUR = /^(?:[\da-f]{6}|[\da-f]{8}|(?=[a-f]*\d)[\da-f]{3,4}|([a-f])\1{2,3})$/i;

/** The distinct targets of wikilinks and of links to refs and relative `.md` files, in order. */
export function findLinks(markdown: string): string[] {
  if (!/\[\[|\][(:]/.test(markdown)) return [];
  const prose = proseOf(markdown, (line) => line.kind !== "code");
  const found: { at: number; target: string }[] = [];
  for (const match of prose.matchAll(WIKILINK)) {
    found.push({ at: match.index, target: wikilinkName(match[1] ?? "").trim() });
  }
  for (const match of [...prose.matchAll(INLINE_LINK), ...prose.matchAll(DEFINITION)]) {
    found.push({ at: match.index, target: markdownFile(match[1] ?? match[2] ?? "") });
  }
  const targets = found.sort((a, b) => a.at - b.at).map(({ target }) => target);
  return [...new Set(targets)].filter((target) => target !== "" && !target.includes(CODE));
}

/** The distinct inline `#tags` and `#nested/tags`, in order and without their "#". */
export function findTags(markdown: string): string[] {
  if (!markdown.includes("#")) return [];
  const prose = proseOf(markdown, (line) => line.kind === "prose" || line.kind === "item");
  const tags = new Set<string>();
  for (const [, written = ""] of prose.replace(NOT_TAGGED, CODE).matchAll(TAG)) {
    const tag = written.replace(/[/-]+$/, "");
    const isNumber = /^[\p{N}_/-]+$|^\d+(?:st|nd|rd|th|s)$/u.test(tag);
    if (!isNumber && !COLOUR.test(tag)) tags.add(tag);
  }
  return [...tags];
}

function markdownFile(destination: string): string {
  if (/^(?:note|article|memory|fact):[\w-]+$/.test(destination)) return destination;
  const path = relativeTarget(destination)?.path ?? "";
  return /\.md$/i.test(path) ? path : "";
}

function proseOf(markdown: string, keeps: (line: Line) => boolean): string {
  const blocks: string[][] = [];
  for (const line of scanLines(markdown).filter(keeps)) {
    const text = markdown.slice(line.start, line.end);
    const open = line.kind === "prose" && !line.opensBlock ? blocks.at(-1) : undefined;
    if (open) open.push(text);
    else blocks.push([text]);
  }
  return blocks.map((block) => withoutInlineCode(block.join("\n"))).join("\n");
}

/** A run of backticks opens code only if a run of the same length follows in its block. */
function withoutInlineCode(block: string): string {
  if (!block.includes("`")) return block;
  const runs = [...block.matchAll(/`+/g)];
  const lastOfLength = new Map(runs.map((run) => [run[0].length, run.index]));
  let kept = "";
  let from = 0;
  let open = 0;
  for (const run of runs) {
    const { length } = run[0];
    if (open === length) {
      open = 0;
      from = run.index + length;
    } else if (!open && block[run.index - 1] !== "\\" && lastOfLength.get(length) !== run.index) {
      open = length;
      kept += block.slice(from, run.index) + CODE;
    }
  }
  return kept + block.slice(from);
}
