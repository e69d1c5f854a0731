import type { Workspace } from "../../core/workspace/workspace.js";
import { asData, ONLY_DATA } from "../../models/chat-data.js";
import { ask, ChatFault, chatModel } from "../../models/chat-model.js";
import { redact } from "../../text/secrets/secrets.js";
import type { Turn } from "./events.js";
import { clipped } from "./findings.js";

/** In characters, so that a call fits a model with a window of 8,000 tokens. */
const PART_LENGTH = 16_000;
const SUMMARY_LENGTH = 4000;

const SYSTEM = `Summarize this chat so that it can go on without its transcript. Keep names, numbers, decisions, open questions and refs in square brackets. Use the chat's language and at most 300 words. ${ONLY_DATA}`;

/** One summary that stands for an earlier summary and the turns after it. */
export async function compactChat(
  workspace: Workspace,
  { summary = "", turns }: { summary?: string | undefined; turns: Turn[] },
): Promise<string> {
  const { chat: settings } = await workspace.settings();
  const chat = await chatModel(settings);
  // Half a secret would no longer be recognised, so they go before the text is cut.
  const transcript = turns.map(({ role, text }) => `${role}: ${redact(text).text}`).join("\n\n");
  let soFar = summary;
  for (let at = 0; at < transcript.length; at += PART_LENGTH) {
    const before = soFar && `Summary so far: ${soFar}\n\n`;
    const { text } = await ask(chat, {
      system: SYSTEM,
      prompt: `${asData(before + transcript.slice(at, at + PART_LENGTH))}\nWrite the summary.`,
      timeoutMs: settings.timeoutMs,
      retries: 0,
      signal: workspace.closing.signal,
    });
    soFar = clipped(redact(text).text.trim(), SUMMARY_LENGTH);
    if (!soFar) throw new ChatFault("gave an empty summary", "Try again, or use another model.");
  }
  return soFar;
}
