import type { Element, ElementContent, Root } from "hast";
import { htmlToMarkdown } from "../../text/documents/html.js";
import { element, elementsOf, text, textOf } from "../../text/documents/html-tree.js";
import { checkbox, codeBlock, hasClass, lineOf, replaceElements } from "./export-html.js";

export interface NotionContent {
  title?: string | undefined;
  properties: [name: string, value: string][];
  body: string;
}

const find = (within: Element, name: string) => elementsOf(within).find((e) => hasClass(e, name));

function formulaOf(within: Element): string {
  const source = elementsOf(within).find(({ tagName }) => tagName === "annotation");
  return textOf(source ?? within).trim();
}

function codeOf(pre: Element): ElementContent[] {
  const names = elementsOf(pre).flatMap(({ properties }) => properties.className ?? []);
  const language = names.map(String).find((name) => name.startsWith("language-"));
  return [codeBlock(textOf(pre), language?.slice("language-".length))];
}

function bookmarkOf(link: Element): ElementContent[] {
  const title = lineOf(find(link, "bookmark-title")) || String(link.properties.href);
  const about = lineOf(find(link, "bookmark-description"));
  return [element("p", [element("a", [text(title)], link.properties), text(` ${about}`)])];
}

/** By class name. */
const blocks: Record<string, (block: Element) => ElementContent[] | undefined> = {
  table_of_contents: () => [],
  icon: (icon) => (icon.tagName === "img" ? [] : undefined),
  equation: (block) => [codeBlock(formulaOf(block), "math")],
  "notion-text-equation-token": (token) => [element("code", [text(formulaOf(token))])],
  callout: (block) => (lineOf(block) ? [element("blockquote", block.children)] : []),
  checkbox: (box) => [checkbox(hasClass(box, "checkbox-on"))],
  "selected-value": (value) => [...value.children, text(", ")],
  bookmark: bookmarkOf,
  code: (block) => (block.tagName === "pre" ? codeOf(block) : undefined),
};

/** Notion wraps each item in a list of its own. */
function joinLists(parent: Element): void {
  const kept: ElementContent[] = [];
  for (const child of parent.children) {
    const last = kept.at(-1);
    const isList = child.type === "element" && /^[uo]l$/.test(child.tagName);
    if (isList && last?.type === "element" && last.tagName === child.tagName) {
      last.children.push(...child.children);
    } else kept.push(child);
  }
  parent.children = kept;
}

/** A cell shows a tick as a word, and has no comma after its last choice. */
function mendCell(cell: Element): void {
  replaceElements(cell, ({ tagName, properties }) =>
    tagName === "input" ? [text(properties.checked ? "Yes" : "No")] : undefined,
  );
  const last = cell.children.at(-1);
  if (last?.type === "text" && last.value === ", ") cell.children.pop();
}

export function readNotionHtml(root: Root): NotionContent {
  const all = elementsOf(root);
  const page = all.find(({ tagName }) => tagName === "body") ?? element("body", []);
  const title = lineOf(find(page, "page-title")) || undefined;
  const rows = all.filter((row) => hasClass(row, "property-row"));
  replaceElements(page, (node) => {
    if (node.tagName === "td") mendCell(node);
    if (hasClass(node, "page-title", "page-header-icon")) return [];
    return Object.entries(blocks).find(([name]) => hasClass(node, name))?.[1](node);
  });
  for (const parent of elementsOf(page)) joinLists(parent);
  const properties = rows.map(({ children: [name, value] }): [string, string] => [
    lineOf(name),
    lineOf(value),
  ]);
  return { title, properties, body: htmlToMarkdown(page).markdown };
}
