import type { Element, ElementContent, Nodes, Properties } from "hast";

/** Every element at or below a node, in document order. */
export function elementsOf(node: Nodes, found: Element[] = []): Element[] {
  if (node.type === "element") found.push(node);
  if ("children" in node) for (const child of node.children) elementsOf(child, found);
  return found;
}

export function textOf(node: Nodes): string {
  if (node.type === "text") return node.value;
  return "children" in node ? node.children.map(textOf).join("") : "";
}

export const attribute = (element: Element, name: string) => String(element.properties[name] ?? "");

export const text = (value: string): ElementContent => ({ type: "text", value });

export function element(
  tagName: string,
  children: ElementContent[],
  properties: Properties = {},
): Element {
  return { type: "element", tagName, properties, children };
}
