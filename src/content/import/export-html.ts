import type { Element, ElementContent, Nodes } from "hast";
import { limits } from "../../limits.js";
import { readText } from "../../text/documents/documents.js";
import { parseHtml } from "../../text/documents/html.js";
import { element, text, textOf } from "../../text/documents/html-tree.js";
import { refuseOver } from "../../text/documents/refusal.js";
import type { SourceFile } from "./importer.js";

export async function htmlOfFile(file: SourceFile) {
  refuseOver(limits.markupBytes, file.size);
  return parseHtml(readText(await file.read(), file.encoding).text);
}

export function hasClass({ properties }: Element, ...names: string[]): boolean {
  const { className } = properties;
  return Array.isArray(className) && className.some((name) => names.includes(String(name)));
}

export const lineOf = (node?: Nodes) => (node ? textOf(node).replace(/\s+/g, " ").trim() : "");

export function codeBlock(code: string, language = ""): Element {
  const className = /^[\w+#-]+$/.test(language) ? [`language-${language.toLowerCase()}`] : [];
  return element("pre", [element("code", [text(code)], { className })]);
}

export const checkbox = (checked: boolean) => element("input", [], { type: "checkbox", checked });

/** Puts what `change` returns in the place of each element below a parent, innermost first. */
export function replaceElements(
  parent: Element,
  change: (element: Element) => ElementContent[] | undefined,
): void {
  parent.children = parent.children.flatMap((child) => {
    if (child.type !== "element") return child;
    replaceElements(child, change);
    return change(child) ?? child;
  });
}
