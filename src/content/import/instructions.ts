import { dirname } from "node:path";
import type { Lines } from "../../core/items/file-ref.js";
import { inProjectOf } from "../../core/workspace/destination.js";
import { countLines } from "../../text/line-count.js";
import { scanLines } from "../../text/markdown-lines.js";
import type { ParsedMarkdown } from "../../text/yaml/front-matter.js";
import { memoriesOf, type Passage } from "./cited-memories.js";
import { saveMemories } from "./memory-saver.js";
import type { StoreImport } from "./store-import.js";

const ITEM = /^(?:[-*+]|\d{1,9}[.)])\s+/;

interface Block {
  headings: string[];
  start: number;
  end: number;
}

/**
 * A block is a paragraph or a bullet, with what would make no sense without it: its code, its
 * nested items, the other steps of a numbered list, and whatever a closing colon announces.
 */
function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let headings: string[] = [];
  let open: Block | undefined;
  let announced = false;
  for (const { start, end, kind, opensBlock, heading } of scanLines(text)) {
    const line = text.slice(start, end);
    if (heading) {
      headings = headings.slice(0, heading.level - 1);
      headings[heading.level - 1] = heading.title;
      [open, announced] = [undefined, false];
    } else if (!/^(?:-{3,}|\*{3,})\s*$/.test(line) || kind === "code") {
      const isBullet = /^[-*+]\s/.test(line);
      const isStep = ITEM.test(line) && !isBullet;
      const isParagraph = opensBlock && kind === "prose" && /^\S/.test(line);
      if (isParagraph) announced = false;
      const startsSteps = isStep && /^[01]\D/.test(line);
      const starts = kind !== "code" && (isParagraph || ((isBullet || startsSteps) && !announced));
      if (!open || starts) {
        open = { headings: [...headings], start, end };
        blocks.push(open);
      }
      open.end = end;
      if (kind === "prose" && /^\S/.test(line)) announced = /:\**\s*$/.test(line);
    }
  }
  return blocks;
}

/** Their line ends stay, so that the lines below keep their numbers. */
function withoutComments(text: string): string {
  const comment = /^<!--(?:(?!<!--|-->)[\s\S]){0,2000}-->[ \t]*$/gm;
  return text.replace(comment, (found) => found.replace(/[^\n]/g, ""));
}

/** Each instruction, led by `scope` and by the headings that it is under. */
export function instructionsIn({ body, bodyLine }: ParsedMarkdown, scope?: string): Passage[] {
  const text = withoutComments(body);
  let [line, counted] = [bodyLine, 0];
  const lineAt = (offset: number) => {
    line += countLines(text, counted, offset);
    counted = offset;
    return line;
  };
  return blocksOf(text).map(({ headings, start, end }) => {
    const titles = headings.filter((title) => title && !/\.md$/i.test(title));
    const topic = (scope ? [scope, ...titles] : titles).join(" › ");
    const said = text.slice(start, end).replace(/^[-*+]\s+/, "");
    const lead = /^(?:```|~~~|\||\d+[.)]\s)/.test(said) ? `${topic}:\n\n` : `${topic}: `;
    const lines: Lines = [lineAt(start), lineAt(end)];
    return { kind: "preference", text: topic ? lead + said : said, lines };
  });
}

/** CLAUDE.md, AGENTS.md or GEMINI.md: a memory for each instruction. */
export async function importInstructions(work: StoreImport): Promise<void> {
  const session = await inProjectOf(work.session, dirname(work.entry.from));
  const memories = await memoriesOf(work, [work.entry], instructionsIn);
  await saveMemories({ ...work, session }, "instructions", memories);
}
