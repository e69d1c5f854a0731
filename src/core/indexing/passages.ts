import type { Transaction } from "../../storage/engine.js";
import type { NewPassage } from "../../storage/passage-index.js";
import { chunkProse } from "../../text/chunks/chunk-prose.js";
import type { Chunking } from "../../text/chunks/chunking.js";
import { traitsOf } from "../../text/message-traits.js";
import type { Message, ParsedItem } from "../items/item.js";
import { holdsNow } from "../items/life-cycles.js";
import { hasOwnTitle } from "../items/titles.js";
import { indexedChunking } from "./indexed-chunking.js";

/** In characters. What lies past them is embedded later, in windows. */
const EMBEDDED_OF_MESSAGE = 640;
const EMBEDDED_OF_CHUNK = 2000;
/** Context repeats in every chunk, so it must stay small beside one. */
const LONGEST_CONTEXT = 300;

export function messagePassage({ id, speaker, at, text }: Message): NewPassage {
  const lead = `${speaker}: `;
  return {
    text,
    at: Date.parse(at),
    lead,
    reach: EMBEDDED_OF_MESSAGE,
    searchable: lead + text,
    message: { id, speaker, ...traitsOf(text) },
  };
}

/** What an item says of itself outside its text. */
function descriptors({ item, aliases = [], properties }: ParsedItem): string[] {
  const entities = item.entities?.flatMap(({ name, aliases = [] }) => [name, ...aliases]) ?? [];
  const related = item.relationships?.flatMap(({ source, target }) => [source, target]) ?? [];
  return [...new Set([...aliases, ...item.tags, ...entities, ...related, properties ?? ""])];
}

function chunkPassages(parsed: ParsedItem, chunking: Chunking): NewPassage[] {
  const { item, firstLine } = parsed;
  const at = Date.parse(item.at);
  const title = hasOwnTitle(item) ? [item.title] : [];
  const extra = descriptors(parsed);
  const chunks = chunkProse(item.text, chunking);
  if (chunks.length === 0) {
    const searchable = [item.title, ...extra].join("\n");
    return [{ text: item.title, at, lead: "", reach: EMBEDDED_OF_CHUNK, searchable }];
  }
  return chunks.map((chunk, position) => {
    const { text } = chunk;
    const trail = [...new Set([...title, ...chunk.headings])]
      .filter((heading) => !text.includes(`# ${heading}\n`))
      .join(" > ");
    const context = trail.slice(0, LONGEST_CONTEXT);
    const lead = context ? `${context}\n` : "";
    return {
      text,
      at,
      lead: lead + chunk.marks,
      reach: EMBEDDED_OF_CHUNK,
      searchable: position === 0 ? [trail, text, ...extra].join("\n") : lead + text,
      lines: [firstLine + chunk.firstLine - 1, firstLine + chunk.lastLine - 1],
    };
  });
}

export function passagesOf(parsed: ParsedItem, chunking: Chunking): NewPassage[] {
  const { type, status, fault } = parsed.item;
  if (["proposal", "run"].includes(type) || status === "draft" || fault) return [];
  return parsed.messages?.map(messagePassage) ?? chunkPassages(parsed, chunking);
}

/** Makes the passages of the item with row id `id` match `parsed`. */
export async function indexPassages(
  tx: Transaction,
  id: number,
  parsed: ParsedItem,
  isNew: boolean,
) {
  const { path, brain } = parsed.item;
  const owner = { id, path, brain, inForce: holdsNow(parsed.item) };
  const passages = passagesOf(parsed, await indexedChunking(tx.db));
  if (isNew) await tx.passages.append(owner, 0, passages);
  else if (await tx.passages.replace(owner, passages)) tx.scrub();
}
