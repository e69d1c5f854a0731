import type { ChatMessage } from "../../../core/formats/chat.js";
import { estimateTokens } from "../../../text/tokens.js";
import type { Turn } from "../events.js";

/** Past this many estimated tokens since the last summary, a chat is compacted. */
const COMPACT_TOKENS = 3500;
/** How much of what a summary covers is still sent word for word. */
const OVERLAP_TOKENS = 600;

const turnsOf = (messages: ChatMessage[]): Turn[] =>
  messages
    .filter((message) => message.role === "user" || message.status !== "failed")
    .filter(({ text }) => text !== "")
    .map(({ role, text }) => ({ role, text }));

/** The last turns that fit, starting with one of the person's. */
function lastTurns(turns: Turn[], tokens: number): Turn[] {
  let left = tokens;
  let start = turns.length;
  for (const [position, turn] of [...turns.entries()].reverse()) {
    left -= estimateTokens(turn.text);
    if (left < 0) break;
    if (turn.role === "user") start = position;
  }
  return turns.slice(start);
}

/** What the model is told of a chat whose last message is the one to answer: text alone. */
export function earlierTurns(messages: ChatMessage[]) {
  const found = messages.findLastIndex((message) => message.role === "user" && message.summary);
  const start = Math.max(0, found);
  const opening = messages[start];
  const summary = opening?.role === "user" ? opening.summary?.text : undefined;
  const turns = turnsOf(messages.slice(start, -1));
  const fitting = lastTurns(turns, COMPACT_TOKENS);
  const overlap = lastTurns(turnsOf(messages.slice(0, start)), OVERLAP_TOKENS);
  const isLong = fitting.length < turns.length;
  return {
    summary,
    earlier: isLong ? fitting : [...overlap, ...turns],
    toCompact: isLong ? turns : undefined,
  };
}
