import type { Element, Root } from "hast";
import { fromHtml } from "hast-util-from-html";
import { type Options, toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { parseStoredDate } from "../dates/dates.js";
import type { ConvertedDocument } from "./documents.js";
import { mendEmphasis } from "./emphasis.js";
import { type CleanOptions, clean, mainContentOf, safeUrl } from "./html-clean.js";
import { attribute, elementsOf, textOf } from "./html-tree.js";
import { refusal, refuseManyTags } from "./refusal.js";

const DATE_NAMES = /^(date|created|article:published_time|dc(terms)?\.(date|created))$/i;
const INLINE_IMAGE = /^data:image\/(png|jpeg|gif|webp);base64,/i;

const label = (node: Element) => attribute(node, "id").replace(/\W/g, "");

const handlers: Options["handlers"] = {
  "footnote-mark": (_, node) => ({ type: "footnoteReference", identifier: label(node) }),
  "footnote-text": (state, node) => ({
    type: "footnoteDefinition",
    identifier: label(node),
    children: state.toFlow(state.all(node)),
  }),
};

const extensions = [gfmToMarkdown({ tablePipeAlign: false })];

function markdownOf(root: Root): string {
  const tree = toMdast(root, { handlers });
  mendEmphasis(tree);
  return toMarkdown(tree, { bullet: "-", rule: "-", extensions });
}

export function parseHtml(html: string): Root {
  let tags = 0;
  for (let at = html.indexOf("<"); at >= 0; at = html.indexOf("<", at + 1)) tags++;
  refuseManyTags(tags);
  return fromHtml(html);
}

function titleOf(elements: Element[]): string | undefined {
  return ["title", "h1"]
    .flatMap((name) => elements.find(({ tagName }) => tagName === name) ?? [])
    .map((element) => textOf(element).replace(/\s+/g, " ").trim())
    .find(Boolean);
}

/** `links` are those of the whole page, its navigation included. */
export function htmlToMarkdown(
  html: string | Root | Element,
  options: CleanOptions = {},
): { title?: string; markdown: string; links: string[] } {
  const root = typeof html === "string" ? parseHtml(html) : html;
  const elements = elementsOf(root);
  const base = elements.find(({ tagName }) => tagName === "base");
  const declared = base && options.baseUrl && safeUrl(attribute(base, "href"), options.baseUrl);
  const baseUrl = declared || options.baseUrl;
  const links = elements
    .filter(({ tagName }) => tagName === "a")
    .flatMap((anchor) => safeUrl(attribute(anchor, "href"), baseUrl) ?? []);
  const content = options.mainContent ? mainContentOf(root) : root;
  const nodes = content.type === "root" ? content.children : [content];
  const children = nodes.flatMap((node) => clean(node, { ...options, baseUrl }));
  const markdown = markdownOf({ type: "root", children });
  const title = titleOf(elements);
  return { ...(title && { title }), markdown, links: [...new Set(links)] };
}

function convertTree(root: Root): ConvertedDocument {
  const attachments: ConvertedDocument["attachments"] = [];
  let created: number | undefined;
  for (const element of elementsOf(root)) {
    const source = attribute(element, "src");
    const inline = INLINE_IMAGE.exec(source);
    if (inline) {
      const name = `image-${attachments.length + 1}.${inline[1]?.toLowerCase()}`;
      attachments.push({ name, bytes: Buffer.from(source.slice(inline[0].length), "base64") });
      element.properties.src = name;
    }
    const key = attribute(element, "name") || attribute(element, "property");
    if (element.tagName === "meta" && DATE_NAMES.test(key)) {
      created ??= parseStoredDate(attribute(element, "content"));
    }
  }
  const { title, markdown } = htmlToMarkdown(root);
  return { markdown, attachments, ...(title && { title }), ...(created && { created }) };
}

export function convertHtml(html: string): ConvertedDocument {
  try {
    return convertTree(parseHtml(html));
  } catch (error) {
    throw error instanceof RangeError ? refusal("Its elements are nested too deeply.") : error;
  }
}
