import { estimateTokens } from "../../text/tokens.js";
import { prose } from "./frame.js";
import { type Entry, isList, type SectionName, sectionNames, sections } from "./sections.js";

export type Counts = Partial<Record<SectionName, number>>;

/** Clients limit a hook's text by one or the other. */
export interface Size {
  tokens: number;
  bytes: number;
}

export const sizeOf = (...lines: string[]): Size => ({
  tokens: lines.reduce((sum, line) => sum + estimateTokens(line) + 1, 0),
  bytes: lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0),
});

export const plus = (a: Size, b: Size, times = 1): Size => ({
  tokens: a.tokens + times * b.tokens,
  bytes: a.bytes + times * b.bytes,
});

export const NOTHING: Size = { tokens: 0, bytes: 0 };

export const fits = (size: Size, room: Size) =>
  size.tokens <= room.tokens && size.bytes <= room.bytes;

const TOPIC_TOKENS = 12;

export const topicLine = (topic: string) => `# ${prose(topic, TOPIC_TOKENS)}`;

/** A list has one frame for all its lines, which costs less than one for each. */
export function frameOf(section: SectionName): [string, ...string[]] {
  const { heading } = sections[section];
  return isList(section) ? [`${heading} <stored>`, "</stored>"] : [heading];
}

/** A section's lines and its entries in their order: those alone on their topic, then each topic. */
export function layOut(section: SectionName, entries: Entry[]) {
  const [opening, ...closing] = frameOf(section);
  const byTopic = new Map<string, Entry[]>();
  for (const entry of isList(section) ? entries : []) {
    if (entry.topic) byTopic.set(entry.topic, [...(byTopic.get(entry.topic) ?? []), entry]);
  }
  const groups = [...byTopic].filter(([, group]) => group.length > 1);
  const grouped = groups.flatMap(([, group]) => group);
  const alone = entries.filter((entry) => !grouped.includes(entry));
  const linesOf = (some: Entry[]) => some.map(({ line }) => line);
  const body = groups.flatMap(([topic, group]) => [topicLine(topic), ...linesOf(group)]);
  const lines = entries.length > 0 ? [opening, ...linesOf(alone), ...body, ...closing] : [];
  return { lines, entries: [...alone, ...grouped] };
}

export function countsLine(omitted: Counts): string[] {
  const parts = sectionNames
    .filter((name) => omitted[name])
    .map((name) => `${omitted[name]} ${name}`);
  return parts.length > 0 ? [`Left out for room: ${parts.join(", ")}.`] : [];
}

/** As many of the topics as there is room for, the commonest first. */
export function topicsLine(topics: string[], room: Size): string[] {
  const counts = new Map<string, number>();
  for (const topic of topics) counts.set(topic, (counts.get(topic) ?? 0) + 1);
  const names: string[] = [];
  let line: string[] = [];
  for (const [topic] of [...counts].sort((a, b) => b[1] - a[1])) {
    names.push(prose(topic, TOPIC_TOKENS));
    const longer = `Search for more on: <stored>${names.join(", ")}</stored>`;
    if (!fits(sizeOf(longer), room)) break;
    line = [longer];
  }
  return line;
}
