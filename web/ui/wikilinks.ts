import type { Nodes, PhrasingContent } from "mdast";
import { wikilinkName } from "../../src/text/wikilink.js";

export const WIKI_SCHEME = "wiki:";

function withLinks(text: string): PhrasingContent[] {
  return text.split(/!?\[\[([^[\]\n]+)\]\]/).map((part, index) => {
    if (index % 2 === 0) return { type: "text", value: part };
    const [target = "", label = target] = part.split("|");
    const name = wikilinkName(part).trim();
    return {
      type: "link",
      url: WIKI_SCHEME + encodeURIComponent(name),
      children: [{ type: "text", value: label }],
    };
  });
}

function visit(node: Nodes): void {
  if (!("children" in node) || node.type === "link" || node.type === "linkReference") return;
  const children: Nodes[] = node.children;
  children.forEach(visit);
  const linked = children.flatMap((child): Nodes[] =>
    child.type === "text" ? withLinks(child.value) : [child],
  );
  Object.assign(node, { children: linked });
}

/** A remark plugin that turns `[[Name#heading|label]]` into a link. */
export const wikilinks = () => visit;
