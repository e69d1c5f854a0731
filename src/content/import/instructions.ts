import { dirname } from "node:path";
import { inProjectOf } from "../../core/workspace/destination.js";
import { limits } from "../../limits.js";
import { scanLines } from "../../text/markdown-lines.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { requireNoMarkers } from "../records/new-record.js";
import { textOfFile } from "./export-pages.js";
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

function withoutComments(text: string): string {
  return text.replace(/^<!--(?:(?!<!--|-->)[\s\S]){0,2000}-->[ \t]*$/gm, "");
}

/** CLAUDE.md or AGENTS.md: a memory for each instruction, led by the headings that it is under. */
export async function importInstructions(work: StoreImport): Promise<void> {
  const whole = await textOfFile(work.entry, limits.noteBytes);
  requireNoMarkers(whole);
  const text = withoutComments(parseMarkdown(whole).body);
  const memories = blocksOf(text).map(({ headings, start, end }) => {
    const topic = headings.filter((title) => title && !/\.md$/i.test(title)).join(" › ");
    const said = text.slice(start, end).replace(/^[-*+]\s+/, "");
    const lead = /^(?:```|~~~|\||\d+[.)]\s)/.test(said) ? `${topic}:\n\n` : `${topic}: `;
    return { kind: "preference" as const, text: topic ? lead + said : said };
  });
  const session = await inProjectOf(work.session, dirname(work.entry.from));
  await saveMemories({ ...work, session }, "instructions", memories);
}
