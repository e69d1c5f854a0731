import type { Session } from "../../../core/access/session.js";
import { extractionPath } from "../../../core/formats/extraction-files.js";
import type { Workspace } from "../../../core/workspace/workspace.js";
import { asData } from "../../../models/chat-data.js";
import { isWorthSaving, type Requests } from "../../model-requests.js";
import { EXTRACT } from "./prompts.js";
import { readFindings } from "./replies.js";
import { passagesIn, type Source, type SourcePassage, sourcesOf } from "./sources.js";
import { extractedOf, jsonChange, type Part } from "./stored.js";

/** In characters. With the reply, it fits the 4,096 tokens that local servers often allow. */
const PART_LENGTH = 4000;

/** A source that has text which the model has not read. */
interface Reading {
  source: Source;
  parts: Part[];
  /** The passages of each request still to be made. */
  unread: Set<SourcePassage[]>;
  unsaved: number;
}

function grouped(passages: SourcePassage[], parts: Part[]): SourcePassage[][] {
  const seen = new Set(parts.flatMap((part) => part.passages));
  const groups: SourcePassage[][] = [];
  let length = Infinity;
  for (const passage of passages) {
    if (seen.has(passage.fingerprint)) continue;
    seen.add(passage.fingerprint);
    length += passage.text.length;
    if (length > PART_LENGTH) {
      groups.push([]);
      length = passage.text.length;
    }
    groups.at(-1)?.push(passage);
  }
  return groups;
}

export const textOf = (source: Source, passages: SourcePassage[]) =>
  [source.title, ...passages.map(({ text }) => text)].join("\n\n");

export async function planReadings(
  workspace: Workspace,
  brain: string,
  { types, force }: { types: readonly string[]; force: boolean },
) {
  const extracted = force ? [] : await extractedOf(workspace, brain);
  const known = new Map(extracted.map((one) => [one.source, one.parts]));
  const all = await sourcesOf(workspace.db, brain);
  const sources = all.filter(({ inForce, type }) => inForce && types.includes(type));
  const readings: Reading[] = [];
  for (const source of sources) {
    const parts = known.get(source.ref) ?? [];
    const unread = new Set(grouped(await passagesIn(workspace.db, source), parts));
    if (unread.size > 0) readings.push({ source, parts, unread, unsaved: 0 });
  }
  return { readings, unchanged: sources.length - readings.length };
}

/** Returns how many entities and relationships were discarded as malformed or not in the text. */
export async function readSources(
  session: Session,
  brain: string,
  readings: Reading[],
  requests: Requests,
): Promise<number> {
  async function keep(reading: Reading) {
    const { source, parts } = reading;
    reading.unsaved = 0;
    await session.store.write(async ({ store, save }) => {
      // It may have been edited or deleted while the model read it.
      const [now] = await sourcesOf(store.db, brain, source.ref);
      if (now?.fingerprint !== source.fingerprint) return;
      await save([jsonChange(extractionPath(brain, source), { source: source.ref, parts })]);
    });
  }
  let discarded = 0;
  const jobs = readings.flatMap((reading) =>
    [...reading.unread].map((passages) => ({ reading, passages })),
  );
  try {
    await requests.each("Reading sources", jobs, async ({ reading, passages }) => {
      const text = textOf(reading.source, passages);
      const question = { system: EXTRACT, prompt: asData(text) };
      const found = await requests.answer(reading.source.ref, question, (reply) =>
        readFindings(reply, text),
      );
      if (!found) return;
      discarded += found.discarded;
      reading.unread.delete(passages);
      reading.parts.push({
        model: requests.chat.name,
        passages: passages.map(({ fingerprint }) => fingerprint),
        entities: found.entities,
        relationships: found.relationships,
      });
      const isDue = isWorthSaving(++reading.unsaved, reading.parts.length);
      if (isDue || reading.unread.size === 0) await keep(reading);
    });
  } finally {
    for (const reading of readings) if (reading.unsaved > 0) await keep(reading);
  }
  return discarded;
}
