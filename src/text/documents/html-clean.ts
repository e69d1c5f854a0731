import type { Element, ElementContent, Root } from "hast";
import { attribute, element, elementsOf, textOf } from "./html-tree.js";

const tags = (names: string) => new Set(names.split(" "));

const NEVER_SHOWN = tags("script style template noscript head title base object embed svg iframe");
const AROUND_CONTENT = tags("nav aside footer button dialog");
const ROLES_AROUND_CONTENT = tags("navigation banner contentinfo complementary search");
const TOO_BIG_FOR_A_CELL = tags("table pre h1 h2 h3");
const TABLE_PARTS = tags("thead tbody tfoot tr td th");
const BLOCKS = tags("p div li ul ol blockquote h4 h5 h6 dl dt dd br");
const SAFE_SCHEMES = tags("http https mailto tel ftp");
const MAX_SPAN = 50;

/** The start of a superscript that needs a mark, unlike the "th" of 5th. */
export const RAISED = /^[-−+]?\d/;

/** The address if it is relative or of a kind that cannot run code, and otherwise nothing. */
export function safeUrl(written: string, baseUrl?: string): string | undefined {
  const url = written.replace(/\p{Cc}/gu, "").trim();
  if (url === "") return undefined;
  const resolves = baseUrl !== undefined && URL.canParse(url, baseUrl);
  const whole = resolves ? new URL(url, baseUrl).href : url;
  const scheme = /^([^/?#:]*):/.exec(whole)?.[1]?.toLowerCase();
  return scheme === undefined || SAFE_SCHEMES.has(scheme) ? whole : undefined;
}

export function mainContentOf(root: Root | Element): Root | Element {
  const elements = elementsOf(root).filter((element) => !isHidden(element));
  const articles = elements.filter(({ tagName }) => tagName === "article");
  const main = elements.find((e) => e.tagName === "main" || attribute(e, "role") === "main");
  const chosen = main ?? (articles.length === 1 ? articles[0] : undefined);
  return chosen && textOf(chosen).trim() !== "" ? chosen : root;
}

const isHidden = (element: Element) => Boolean(element.properties.hidden);

const surroundsContent = (element: Element) =>
  AROUND_CONTENT.has(element.tagName) ||
  ROLES_AROUND_CONTENT.has(attribute(element, "role")) ||
  isHidden(element) ||
  (element.tagName === "header" && !elementsOf(element).some(({ tagName }) => tagName === "h1"));

function partsOf(parent: Element): Element[] {
  return parent.children.flatMap((child) =>
    child.type === "element" && TABLE_PARTS.has(child.tagName) ? [child, ...partsOf(child)] : [],
  );
}

/** Markdown has no cell that spans rows, so each of the rows gets its value. */
function repeatDown(rows: Element[]): void {
  const above: { cell: Element; rows: number }[] = [];
  for (const row of rows) {
    const own = partsOf(row).reverse();
    row.children = [];
    for (let column = 0; own.length > 0 || above.slice(column).some(({ rows }) => rows > 0); ) {
      const held = above[column];
      const isHeld = held !== undefined && held.rows-- > 0;
      const cell = isHeld ? structuredClone(held.cell) : (own.pop() ?? element("td", []));
      if (!isHeld) above[column] = { cell, rows: (Number(cell.properties.rowSpan) || 1) - 1 };
      cell.properties.rowSpan = 1;
      row.children.push(cell);
      const last = column + (Number(cell.properties.colSpan) || 1);
      while (++column < last) above[column] = { cell, rows: 0 };
    }
  }
}

/** A markdown cell holds one line. A table that needs more is there for layout, and is unwrapped. */
function mendTable(table: Element): void {
  const parts = partsOf(table);
  const inside = elementsOf(table).slice(1);
  const cells = parts.filter(({ tagName }) => tagName === "td" || tagName === "th");
  if (cells.length < 2 || inside.some(({ tagName }) => TOO_BIG_FOR_A_CELL.has(tagName))) {
    for (const part of [table, ...parts]) part.tagName = "div";
    return;
  }
  for (const block of inside.filter(({ tagName }) => BLOCKS.has(tagName))) {
    block.tagName = "span";
    block.children.push({ type: "text", value: " " });
  }
  for (const { properties } of cells) {
    properties.colSpan = Math.max(1, Math.min(MAX_SPAN, Number(properties.colSpan) || 1));
  }
  const rows = parts.filter(({ tagName }) => tagName === "tr");
  if (cells.some(({ properties }) => Number(properties.rowSpan) > 1)) repeatDown(rows);
  const [firstRow] = rows;
  for (const cell of firstRow ? partsOf(firstRow) : []) cell.tagName = "th";
}

export interface CleanOptions {
  baseUrl?: string | undefined;
  mainContent?: boolean | undefined;
}

/** A copy with nothing that can run, and only what markdown can show. */
export function clean(node: Root["children"][number], options: CleanOptions): ElementContent[] {
  if (node.type === "text") return [{ type: "text", value: node.value }];
  if (node.type !== "element" || NEVER_SHOWN.has(node.tagName)) return [];
  if (options.mainContent && surroundsContent(node)) return [];
  const children = node.children.flatMap((child) => clean(child, options));
  const copy: Element = {
    type: "element",
    tagName: node.tagName,
    properties: { ...node.properties },
    children,
  };
  for (const name of ["href", "src", "poster"]) {
    copy.properties[name] = safeUrl(attribute(node, name), options.baseUrl);
  }
  const { tagName, properties } = copy;
  if (tagName === "a" && !properties.href) return children;
  if (/^(img|image)$/.test(tagName) && !properties.src)
    return [{ type: "text", value: attribute(node, "alt") }];
  if (tagName === "input" && !/^(checkbox|radio)$/.test(attribute(node, "type")))
    properties.type = /^(hidden|password)$/i.test(attribute(node, "type")) ? "hidden" : "text";
  // Without a mark, ten squared would read as 102.
  if (tagName === "sup" && RAISED.test(textOf(copy))) {
    children.unshift({ type: "text", value: "^" });
  }
  if (tagName === "u") copy.tagName = "span";
  if (tagName !== "table") return [copy];
  const isCaption = (child: ElementContent) =>
    child.type === "element" && child.tagName === "caption";
  const captions = children.filter(isCaption);
  copy.children = children.filter((child) => !isCaption(child));
  mendTable(copy);
  return [
    element(
      "p",
      captions.flatMap((caption) => ("children" in caption ? caption.children : [])),
    ),
    copy,
  ];
}
