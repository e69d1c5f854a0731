import { scanLines } from "../../text/markdown-lines.js";
import { type ParsedMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";
import { statuses } from "../items/item.js";
import { ownKeys } from "../items/own-fields.js";
import { Fields } from "./front-matter-fields.js";
import { NOTE_KEY, ownFields } from "./note-key.js";

// A file with no status counts as a person's, and is in force. So one whose status was written
// down and can no longer be read must be told apart from one that never had any.

/** How far into the text the lines of lost front matter are looked for, in characters. */
const REACH = 20_000;
const FENCE = /^(?:---|\.\.\.)\s*$/;
const KEY = /^([\w-]+):(?:\s|$)/;
const CONTINUATION = /^(?:\s|- |#|$)/;
const STANDING_KEY = /^\s*(?:id|status|author|decisions|supersedes|supersededBy)\b/im;
const STATUS = new RegExp(`^\\s*status: *["']?(?:${statuses.join("|")})["']?\\s*$`, "im");
const AUTHOR = /^\s*author: *["']?(?:agent|person):/im;
const OWN_BLOCK = new RegExp(`^${NOTE_KEY}:[ \\t]*\\n[ \\t]+\\w+:`, "m");

const OWN_KEYS = new Set(
  `${NOTE_KEY} id title status author created updated tags links evidence decisions imported repeated
  ${ownKeys.join(" ").toLowerCase()}`.split(/\s+/),
);

/** A code block may show a record's file as an example. */
function outsideCode(body: string): string {
  const start = body.slice(0, REACH);
  const lines = scanLines(start).filter(({ kind }) => kind !== "code");
  return lines.map((line) => start.slice(line.start, line.end)).join("\n");
}

/** Whether a record's or a conversation's file says where it stands in a way that cannot be read. */
export function isRecordDamaged(text: string, { data, body, problem }: ParsedMarkdown): boolean {
  if (problem) return STANDING_KEY.test(text.slice(0, text.length - body.length));
  if (new Fields(data).raw("status") !== undefined) return false;
  const stray = outsideCode(body);
  const hasId = /^\s*id: *\S+$/im.test(stray);
  const hasFence = text.trimStart().startsWith("---") || /^---\s*$/m.test(stray);
  const isCutShort = body === text && /^---\n(?:\w*$|id:)/.test(text);
  return (
    isCutShort ||
    text.includes("\0") ||
    AUTHOR.test(stray) ||
    (STATUS.test(stray) && (hasId || hasFence))
  );
}

/** A note's other front matter is its writer's, and a slip there puts nothing in doubt. */
export function isNoteDamaged(text: string, markdown: ParsedMarkdown): boolean {
  if (!text.includes(`${NOTE_KEY}:`) || typeof ownFields(text, markdown) === "object") return false;
  const head = text.slice(0, text.length - markdown.body.length);
  return OWN_BLOCK.test(head) || OWN_BLOCK.test(outsideCode(markdown.body));
}

const keyOf = (line = "") => KEY.exec(line)?.[1]?.toLowerCase();
const isOwn = (line?: string) => OWN_KEYS.has(keyOf(line) ?? "");

/** The lines from `start` on that were front matter, in blocks of one key each. */
function blocksFrom(lines: string[], start: number): string[][] {
  const blocks: string[][] = [];
  let isClosed = false;
  for (let at = start; at < lines.length && !isClosed; at++) {
    const line = lines[at] ?? "";
    const isYaml = keyOf(line) !== undefined || CONTINUATION.test(line);
    if (FENCE.test(line)) {
      isClosed = !isOwn(lines[at + 1]);
      blocks.push([line]);
    } else if (!isYaml && !isOwn(lines[at + 1])) break;
    else if (blocks.length > 0 && CONTINUATION.test(line)) blocks.at(-1)?.push(line);
    else blocks.push([line]);
  }
  if (isClosed) return blocks;
  // With no closing line, what looks like YAML may be the start of the text.
  while (blocks.length > 0 && !isOwn(blocks.at(-1)?.[0])) blocks.pop();
  const last = blocks.at(-1) ?? [];
  const end = last.findIndex((line, at) => at > 0 && !/^\s+\S/.test(line));
  if (end > 0) last.length = end;
  return blocks;
}

/** The file with front matter that can be read. Lines that cannot are kept in it as comments. */
export function mendFrontMatter(text: string): string {
  const lines = text.replaceAll("\0", "").split("\n");
  const first = lines.findIndex(isOwn);
  if (first < 0) return `---\n---\n${lines.join("\n")}`;
  const start = lines.slice(0, first).findLastIndex((line) => FENCE.test(line));
  const from = start < 0 ? first : start + 1;
  const blocks = blocksFrom(lines, from);
  const seen = new Set<string>();
  const head = blocks.flatMap((block) => {
    const key = keyOf(block[0]);
    if (FENCE.test(block[0] ?? "")) return block.slice(1);
    const isSound =
      key && !seen.has(key) && !parseMarkdown(`---\n${block.join("\n")}\n---\n`).problem;
    if (!isSound) return block.map((line) => `# ${line}`);
    seen.add(key);
    return block;
  });
  const before = lines.slice(0, from).filter((line) => line.trim() && !FENCE.test(line));
  const body = [...before, ...lines.slice(from + blocks.flat().length)];
  return ["---", ...head, "---", ...body].join("\n");
}
