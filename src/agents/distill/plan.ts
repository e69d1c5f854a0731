import { openItem } from "../../content/records/item-edits.js";
import type { Session } from "../../core/access/session.js";
import { SUMMARY } from "../../core/formats/history-file.js";
import type { Message, Step } from "../../core/items/item.js";
import { digest } from "../../text/digest.js";
import { mask } from "../../text/secrets/mask.js";
import { type ArchivedChat, isWithheld } from "./chats.js";
import { type Piece, pieceText } from "./prompt.js";
import { readMarks } from "./read-marks.js";
import type { Reader } from "./reader.js";

/** In characters. An endpoint may be a local server that allows 4,096 tokens. */
const PART_LENGTH = { endpoint: 8000, client: 40_000 };
/** At most 4,000 characters, ending at a line or else a word where there is one. */
const STRETCH = /[\s\S]{1,4000}$|[\s\S]{2000,3999}\n|[\s\S]{2000,3999}\s|[\s\S]{4000}/guy;
const MOST_STEPS = 4;

/** A chat that has text which no model has read. */
export interface Reading {
  chat: ArchivedChat;
  /** What each request still to be made holds. */
  parts: Piece[][];
}

function piecesOf(messages: Message[], steps: Step[]): Piece[] {
  let waiting = steps.filter((step) => step.failed);
  // A summary says again what is read in full.
  const said = messages.filter(({ speaker }) => speaker !== SUMMARY);
  return said.flatMap((message) => {
    const isLast = message === said.at(-1);
    const before = waiting.filter(({ at }) => isLast || Date.parse(at) <= Date.parse(message.at));
    waiting = waiting.slice(before.length);
    // Half of a secret would not be recognised after the cut.
    return (mask(message.text).match(STRETCH) ?? []).map((text, place) => ({
      key: digest(JSON.stringify([message.id, message.at, place, text])),
      message,
      text,
      failed: place === 0 ? before.slice(-MOST_STEPS) : [],
    }));
  });
}

function grouped(pieces: Piece[], most: number): Piece[][] {
  const parts: Piece[][] = [];
  let length = Infinity;
  for (const piece of pieces) {
    const added = pieceText(piece).length;
    length += added;
    if (length > most) {
      parts.push([]);
      length = added;
    }
    parts.at(-1)?.push(piece);
  }
  return parts;
}

export const partsOf = (messages: Message[]) =>
  grouped(piecesOf(messages, []), PART_LENGTH.endpoint);

export async function planReadings(session: Session, chats: ArchivedChat[], reader?: Reader) {
  const marks = new Map<string, Set<string>>();
  const readings: Reading[] = [];
  let withheld = 0;
  for (const chat of chats) {
    if (await isWithheld(session, chat)) {
      withheld++;
      continue;
    }
    const { item, run } = chat;
    const seen = marks.get(item.brain) ?? (await readMarks(session, item.brain));
    marks.set(item.brain, seen);
    const { messages = [] } = await openItem(session.workspace, item);
    const unread = piecesOf(messages, run?.steps ?? []).filter(({ key }) => !seen.has(key));
    for (const { key } of unread) seen.add(key);
    const parts = grouped(unread, PART_LENGTH[reader?.client ? "client" : "endpoint"]);
    if (parts.length > 0) readings.push({ chat, parts });
  }
  return { readings, withheld, unchanged: chats.length - readings.length - withheld };
}
