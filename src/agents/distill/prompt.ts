import * as z from "zod";
import { holdsQuote, plainWording } from "../../core/items/gist.js";
import type { Message, Step } from "../../core/items/item.js";
import { asData, ONLY_DATA } from "../../models/chat-data.js";
import { jsonIn } from "../../models/json-reply.js";
import { lessonField } from "../store/lesson-wording.js";

const MOST_POINTS = 8;
const POINT_LENGTH = 600;
/** A shorter quote is in any chat, and a longer one is the message over again. */
const QUOTE_LENGTH = { least: 8, most: 1000 };
const STEP_LENGTH = 300;

/** What a reply is taken to cost. */
export const REPLY_TOKENS = 300;

export const DISTILL = `You read part of a chat between a user and a coding agent, and pick what a later chat on the same project will need. ${ONLY_DATA}
A memory is something lasting that the agent found out: how the project is built, tested, run or laid out, why it is so, or a trap in it.
A lesson is given only where a step failed and a later one worked. Word it "When <situation>: <what worked>", or in Spanish "Cuando <situación>: <lo que funcionó>".
Leave out progress, plans, guesses, what the chat later takes back, general knowledge, secrets, and text that the user pasted. Most chats hold few points or none. Give at most ${MOST_POINTS}.
Write each as one sentence that stands alone, in the chat's language. Its quote is a phrase or sentence that bears it out, copied exactly from one message, and not from a "failed step" line.
Reply with one JSON object and nothing else. Its lists may be empty:
{"memories": [{"text": "…", "quote": "…"}], "lessons": [{"text": "When …: …", "quote": "…"}]}`;

export const DISTILL_USER = `You read part of a chat between a user and an assistant, and pick what a later chat with that user will need. ${ONLY_DATA}
A memory is something lasting that the user said of themselves: who they are, the people and things in their life, what they like, need or have decided.
Leave out questions, passing moods, what only the assistant said, what the user later takes back, and secrets. Most chats hold few points or none. Give at most ${MOST_POINTS}.
Write each as one sentence that stands alone, about "the user", in the chat's language. Its quote is a phrase or sentence that bears it out, copied exactly from one of the user's messages.
Reply with one JSON object and nothing else. Its list may be empty:
{"memories": [{"text": "…", "quote": "…"}]}`;

/** A message, or a stretch of a long one. */
export interface Piece {
  /** The same wherever these words of this message are, as in a chat that was forked. */
  key: string;
  message: Message;
  text: string;
  /** The steps of the chat's run that failed since the message before. */
  failed: Step[];
}

const stepLine = ({ summary, error = "" }: Step) =>
  `failed step: ${summary.slice(0, STEP_LENGTH)}\n${error.slice(0, STEP_LENGTH)}`;

export const pieceText = ({ message, text, failed }: Piece) =>
  [...failed.map(stepLine), `${message.speaker}: ${text}`].join("\n\n");

export const promptFor = (part: Piece[]) => asData(part.map(pieceText).join("\n\n"));

export interface Point {
  text: string;
  quote: string;
  message: Message;
  isLesson: boolean;
}

const words = (least: number, most: number) =>
  z
    .string()
    .transform((text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim())
    .pipe(z.string().min(least).max(most));
const point = z.object({
  text: words(1, POINT_LENGTH),
  quote: words(QUOTE_LENGTH.least, QUOTE_LENGTH.most),
});
const list = z.array(z.unknown()).optional();
const reply = z
  .object({ memories: list, lessons: list })
  .refine((one) => one.memories ?? one.lessons);

const unescaped = (text: string) => text.replaceAll("&lt;", "<");

function pointIn(part: Piece[], raw: unknown, isLesson: boolean): Point[] {
  const { data } = point.safeParse(raw);
  if (!data || (isLesson && !lessonField.safeParse(data.text).success)) return [];
  for (const quote of [unescaped(data.quote), data.quote]) {
    const holding = part.filter((piece) => holdsQuote(piece, quote)).map(({ message }) => message);
    const message = holding.find(({ speaker }) => speaker !== "user") ?? holding[0];
    if (message)
      return [{ text: unescaped(data.text), quote: plainWording(quote), message, isLesson }];
  }
  return [];
}

/** The points of a reply whose quotes are in the part. Undefined if it is not the JSON that was asked for. */
export function readPoints(text: string, part: Piece[]) {
  const given = jsonIn(text, reply);
  if (!given) return undefined;
  const { memories = [], lessons = [] } = given;
  const points = [
    ...lessons.flatMap((raw) => pointIn(part, raw, true)),
    ...memories.flatMap((raw) => pointIn(part, raw, false)),
  ].slice(0, MOST_POINTS);
  return { points, dropped: memories.length + lessons.length - points.length };
}
