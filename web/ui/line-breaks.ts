import type { Nodes } from "mdast";

function visit(node: Nodes): void {
  if (!("children" in node)) return;
  const children: Nodes[] = node.children;
  children.forEach((child, index) => {
    const isBreak = child.type === "html" && /^<br ?\/?>$/i.test(child.value);
    if (isBreak) children[index] = { type: "break" };
    else visit(child);
  });
}

/** A remark plugin that honours `<br>`, the only way to break a line in a table's cell. */
export const lineBreaks = () => visit;
