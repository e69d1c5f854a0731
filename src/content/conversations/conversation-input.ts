import * as z from "zod";
import { iso } from "../../core/formats/front-matter-fields.js";
import type { Message } from "../../core/items/item.js";
import { dateField, lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { requireTime } from "../../text/dates/dates.js";
import type { TimeZone } from "../../text/dates/time-zone.js";
import { digest } from "../../text/digest.js";
import { redact } from "../../text/secrets/secrets.js";

const exactName = z.string().min(1).max(limits.nameLength);

const orNumber = (field: z.ZodType<string, string>) =>
  z.preprocess((id) => (typeof id === "number" ? String(id) : id), field) as z.ZodType<
    string,
    string | number
  >;

// Other keys are ignored, so that an export from a chat tool can be passed as it is.
const messageInput = z.object({
  id: orNumber(exactName).nullish(),
  speaker: exactName,
  at: dateField.nullish(),
  text: z.string().refine((text) => Buffer.byteLength(text) <= limits.messageBytes, {
    error: `is over the limit of ${limits.messageBytes / 1e6} MB`,
  }),
});

export const conversationInput = z.object({
  id: orNumber(lineField()),
  title: lineField(limits.titleLength).nullish(),
  messages: z.preprocess((messages, context) => {
    if (!Array.isArray(messages) || messages.length <= limits.messagesPerCall) return messages;
    const message = `is over the limit of ${limits.messagesPerCall.toLocaleString("en")} entries`;
    context.addIssue({ code: "custom", message });
    return [];
  }, z.array(messageInput)) as z.ZodType<
    z.output<typeof messageInput>[],
    z.input<typeof messageInput>[]
  >,
});

export function requireRoom(id: string, bytes: number): void {
  if (bytes <= limits.conversationBytes) return;
  throw new AcervoError(
    "invalid_input",
    `The conversation "${id}" would be over the limit of ${limits.conversationBytes / 1e6} MB.`,
    "Go on under another id. Nothing was changed.",
  );
}

/** The input as it is stored: without secrets, and with an id and a time for every message. */
export function prepareConversation(
  input: z.output<typeof conversationInput>,
  now: number,
  zone: TimeZone,
) {
  let redacted = 0;
  const clean = (written: string) => {
    const { text, count } = redact(written);
    redacted += count;
    return text;
  };
  // Two ids that were both secrets must stay two ids.
  const cleanId = (id: string) => (clean(id) === id ? id : `redacted-${digest(id)}`);
  const id = cleanId(input.id);
  requireRoom(
    id,
    input.messages.reduce((sum, { text }) => sum + text.length, 0),
  );

  // Someone may say "yes" twice, so a derived id also counts how often its content has come.
  const repeats = new Map<string, number>();
  const derivedId = (...content: unknown[]) => {
    const hash = digest(JSON.stringify(content));
    const count = (repeats.get(hash) ?? 0) + 1;
    repeats.set(hash, count);
    return count === 1 ? hash : `${hash}-${count}`;
  };
  const messages = input.messages.map((given, place): Message => {
    const speaker = clean(given.speaker);
    const text = clean(given.text);
    const timeIn = (zone: TimeZone) =>
      given.at && iso(requireTime(given.at, now, `messages.${place}.at`, zone));
    const at = timeIn(zone);
    // The same words, sent again from another zone, are the same message.
    const id = given.id ? cleanId(given.id) : derivedId(speaker, timeIn("UTC"), text);
    return { id, speaker, at: at ?? iso(now), text };
  });
  const title = input.title ? clean(input.title) : undefined;
  return { id, title, messages, redacted };
}
