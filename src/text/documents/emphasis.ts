import type { Nodes, RootContent } from "mdast";

type Marked = Extract<RootContent, { type: "strong" | "emphasis" | "delete" }>;

const isMarked = (node: RootContent): node is Marked =>
  node.type === "strong" || node.type === "emphasis" || node.type === "delete";

const isWordy = (character = "") => /[^\s\p{P}\p{S}]/u.test(character);

/** The character at one end of a node, as markdown will write it. "*" stands for any markup. */
function edge(node: RootContent | undefined, end: 0 | -1): string | undefined {
  return node?.type === "text" ? node.value.at(end) : node && "*";
}

/** Merges adjacent marks of one kind, since Word splits a bold phrase into many runs. */
function joined(nodes: RootContent[]): RootContent[] {
  const result: RootContent[] = [];
  for (const node of nodes) {
    const last = result.at(-1);
    if (last && isMarked(last) && isMarked(node) && last.type === node.type) {
      for (const child of node.children) last.children.push(child);
    } else if (last?.type === "text" && node.type === "text") last.value += node.value;
    else if (node.type !== "text" || node.value !== "") result.push(node);
  }
  return result;
}

function takeSpace({ children }: Marked, end: 0 | -1): RootContent[] {
  const child = children.at(end);
  if (child?.type === "break") return children.splice(end, 1);
  if (child?.type !== "text") return [];
  const kept = end === 0 ? child.value.trimStart() : child.value.trimEnd();
  if (kept === child.value) return [];
  child.value = kept;
  if (kept === "") children.splice(end, 1);
  return [{ type: "text", value: " " }];
}

function withSpaceOutside(node: RootContent): RootContent[] {
  if (!isMarked(node)) return [node];
  const [before, after] = [takeSpace(node, 0), takeSpace(node, -1)];
  return [...before, ...(node.children.length > 0 ? [node] : []), ...after];
}

function canBeWritten(node: Marked, before?: RootContent, after?: RootContent, isNested = false) {
  const touchesStart = isWordy(edge(before, -1));
  const touchesEnd = isWordy(edge(after, 0));
  // Beside other marks the writer turns to underscores, which cannot touch a word at all.
  const isCrowded = isNested || [before, after].some((other) => other && isMarked(other));
  if (isCrowded) return !touchesStart && !touchesEnd;
  const opens = !touchesStart || isWordy(edge(node.children[0], 0));
  return opens && (!touchesEnd || isWordy(edge(node.children.at(-1), -1)));
}

function writable(nodes: RootContent[], isNested: boolean): RootContent[] {
  const kept = nodes.flatMap((node, index): RootContent[] =>
    isMarked(node) && !canBeWritten(node, nodes[index - 1], nodes[index + 1], isNested)
      ? node.children
      : [node],
  );
  return joined(kept);
}

/**
 * Markdown cannot end emphasis on a space, or on punctuation that touches a word. The writer would
 * turn the word's first letter into an entity, and search would lose the word.
 */
export function mendEmphasis(node: Nodes, isNested = false): void {
  if (!("children" in node)) return;
  const parent: { children: RootContent[] } = node;
  const isInside = isNested || (node.type !== "root" && isMarked(node));
  const children = joined(parent.children);
  for (const child of children) mendEmphasis(child, isInside);
  const sizes = new Map(children.filter(isMarked).map((mark) => [mark, mark.children.length]));
  let mended = joined(children.flatMap(withSpaceOutside));
  // Unwrapping one mark changes what its neighbours touch. The bound keeps a long chain cheap.
  for (let pass = 0; pass < 8 && mended.some(isMarked); pass++) mended = writable(mended, isInside);
  // Marks that were joined on the way have new neighbours inside them.
  const wasJoined = mended
    .filter(isMarked)
    .filter((mark) => mark.children.length > (sizes.get(mark) ?? 0));
  for (const mark of wasJoined) mendEmphasis(mark, isInside);
  parent.children = mended;
}
