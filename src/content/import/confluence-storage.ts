import type { Element, ElementContent } from "hast";
import { Parser } from "htmlparser2";
import { htmlToMarkdown } from "../../text/documents/html.js";
import { attribute, element, text, textOf } from "../../text/documents/html-tree.js";
import { checkbox, codeBlock, lineOf, replaceElements } from "./export-html.js";

// Confluence's storage format is XHTML with elements of its own for macros, links and tasks.

export interface Targets {
  /** The destination of a link to a page or an attachment, if the export holds it. */
  page(title: string, space: string): string | undefined;
  attachment(name: string, pageTitle: string): string | undefined;
  user(key: string): string | undefined;
}

const PANELS = new Set(["info", "note", "tip", "warning", "panel"]);
const SHOWN_PARAMETERS = new Set(["title", "key", "url", "name", ""]);

function parse(storage: string): Element {
  const root = element("div", []);
  const open = [root];
  const parser = new Parser(
    {
      onopentag(name, { colspan, rowspan, ...attributes }) {
        const child = element(name, [], { ...attributes, colSpan: colspan, rowSpan: rowspan });
        open.at(-1)?.children.push(child);
        open.push(child);
      },
      onclosetag: () => open.pop(),
      ontext: (value) => open.at(-1)?.children.push(text(value)),
    },
    { recognizeSelfClosing: true },
  );
  // The export's own CDATA holds this text, so the ends of those inside it are written "]] >".
  const parts = storage.replace(/\]\] >/g, "]]>").split("<![CDATA[");
  parser.write(parts[0] ?? "");
  for (const part of parts.slice(1)) {
    const [literal = ""] = part.split("]]>", 1);
    parser.write(literal.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
    parser.write(part.slice(literal.length + 3));
  }
  parser.end();
  return root;
}

const childrenOf = (parent: Element | undefined, name: string) =>
  (parent?.children ?? []).flatMap((node) =>
    node.type === "element" && node.tagName === name ? node : [],
  );
const childOf = (parent: Element | undefined, name: string) => childrenOf(parent, name)[0];

function macro(node: Element): ElementContent[] {
  const name = attribute(node, "ac:name");
  const parameters = childrenOf(node, "ac:parameter");
  const nameOf = (parameter: Element) => attribute(parameter, "ac:name");
  const shown = parameters
    .filter((parameter) => name !== "anchor" && SHOWN_PARAMETERS.has(nameOf(parameter)))
    .flatMap((parameter) => {
      const address = childOf(parameter, "ri:url");
      return address ? text(attribute(address, "ri:value")) : parameter.children;
    });
  const plain = childOf(node, "ac:plain-text-body");
  const rich = childOf(node, "ac:rich-text-body");
  if (!plain && !rich) return shown;
  const language = lineOf(parameters.find((parameter) => nameOf(parameter) === "language"));
  const blocks = [
    ...(shown.length > 0 ? [element("p", [element("strong", shown)])] : []),
    ...(plain ? [codeBlock(textOf(plain), language)] : (rich?.children ?? [])),
  ];
  return [element(PANELS.has(name) ? "blockquote" : "div", blocks)];
}

/** What a link or image points at, and what to call it. */
function resourceOf(node: Element, targets: Targets): { name: string; href?: string | undefined } {
  const file = childOf(node, "ri:attachment");
  const page = childOf(file ?? node, "ri:page") ?? childOf(file ?? node, "ri:blog-post");
  const title = page ? attribute(page, "ri:content-title") : "";
  const user = childOf(node, "ri:user");
  const url = childOf(node, "ri:url");
  if (file) {
    const name = attribute(file, "ri:filename");
    return { name, href: targets.attachment(name, title) };
  }
  if (page) return { name: title, href: targets.page(title, attribute(page, "ri:space-key")) };
  if (url) return { name: "", href: attribute(url, "ri:value") };
  if (!user) return { name: attribute(node, "ac:anchor") };
  const key = attribute(user, "ri:userkey") || attribute(user, "ri:account-id");
  return { name: `@${targets.user(key) ?? (attribute(user, "ri:username") || "user")}` };
}

const rules: Record<string, (node: Element, targets: Targets) => ElementContent[]> = {
  "ac:structured-macro": macro,
  "ac:macro": macro,
  "ac:link"(node, targets) {
    const { name, href } = resourceOf(node, targets);
    const label = childOf(node, "ac:link-body") ?? childOf(node, "ac:plain-text-link-body");
    return [element("a", label?.children ?? [text(name)], { href })];
  },
  "ac:image"(node, targets) {
    const { name, href } = resourceOf(node, targets);
    const image = element("img", [], { src: href, alt: attribute(node, "ac:alt") || name });
    return [image, ...(childOf(node, "ac:caption")?.children ?? [])];
  },
  "ac:task-list": (node) => [element("ul", childrenOf(node, "li"))],
  "ac:task": (node) => [
    element("li", [
      checkbox(lineOf(childOf(node, "ac:task-status")) === "complete"),
      ...(childOf(node, "ac:task-body")?.children ?? []),
    ]),
  ],
  "ac:emoticon": (node) => [text(attribute(node, "ac:emoji-fallback"))],
  "ac:layout-cell": (node) => [element("div", node.children)],
  "ac:adf-extension": (node) =>
    (childOf(node, "ac:adf-fallback") ?? childOf(node, "ac:adf-node"))?.children ?? [],
  "ac:adf-attribute": () => [],
  "ac:placeholder": () => [],
  time: (node) => [text(attribute(node, "datetime"))],
};

export function storageToMarkdown(storage: string, targets: Targets): string {
  const root = parse(storage);
  replaceElements(root, (node) =>
    Object.hasOwn(rules, node.tagName) ? rules[node.tagName]?.(node, targets) : undefined,
  );
  return htmlToMarkdown(root).markdown;
}
