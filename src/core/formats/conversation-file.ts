import { folderOf } from "../../storage/layout.js";
import { parseStoredDate } from "../../text/dates/dates.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import type { ItemFile, Message, ParsedItem, StoredItem } from "../items/item.js";
import { Fields, iso } from "./front-matter-fields.js";
import { splitMessages } from "./message-markdown.js";

const PREVIEW_LENGTH = 280;
export const PREVIEW_MESSAGES = 10;

function previewOf(messages: Message[]): string {
  const lines = messages
    .slice(0, PREVIEW_MESSAGES)
    .map(({ speaker, text }) => `${speaker}: ${text.slice(0, 2 * PREVIEW_LENGTH)}`)
    .map((line) => line.replace(/\s+/g, " ").trim());
  const characters = [...lines.join("\n")];
  const isCut = characters.length > PREVIEW_LENGTH || messages.length > PREVIEW_MESSAGES;
  return characters.slice(0, PREVIEW_LENGTH).join("") + (isCut ? "…" : "");
}

/** Whatever a person did to the file, all its text ends up in messages with distinct ids. */
function readMessages(body: string, created: string, problems: string[]): Message[] {
  const { preamble, messages } = splitMessages(body);
  if (preamble) {
    const at = messages[0]?.at ?? created;
    messages.unshift({ id: "preamble", speaker: "unknown", at, text: preamble });
  }
  const ids = new Set<string>();
  let badTime: string | undefined;
  let repeatedId: string | undefined;
  let previous = created;
  for (const [place, message] of messages.entries()) {
    const time = parseStoredDate(message.at);
    if (time === undefined) badTime ??= message.at;
    message.at = time === undefined ? previous : iso(time);
    previous = message.at;
    while (ids.has(message.id)) {
      repeatedId ??= message.id;
      message.id += `-${place + 1}`;
    }
    ids.add(message.id);
  }
  if (badTime !== undefined) {
    problems.push(`"${badTime.slice(0, 60)}" is not a time such as 2026-03-16T09:30Z.`);
  }
  if (repeatedId !== undefined) {
    problems.push(`Several messages have the id "${repeatedId.slice(0, 60)}".`);
  }
  return messages;
}

export function readConversation(file: ItemFile): ParsedItem<"conversation"> {
  const { data, body, bodyLine, problem } = parseMarkdown(file.text);
  const fields = new Fields(data, problem ? [problem] : []);
  const id = fields.text("id") ?? file.name.replace(/\.\w+$/, "").replaceAll("/", "-");
  const { author, status, decisions } = fields.standing("conversation");
  const created = fields.date("created") ?? iso(file.modified);
  const changes = [created, fields.date("updated") ?? "", decisions.at(-1)?.at ?? ""];
  const messages = readMessages(body, created, fields.problems);
  const item: StoredItem<"conversation"> = {
    ref: `conversation:${id}`,
    type: "conversation",
    brain: file.brain,
    title: fields.text("title") ?? id,
    text: previewOf(messages),
    status,
    author,
    evidence: [],
    path: file.path,
    category: folderOf(file.name),
    tags: fields.tags(),
    links: [],
    messageCount: messages.length,
    at: messages[0]?.at ?? created,
    created,
    updated: changes.sort().at(-1) ?? created,
    decisions,
  };
  return { item, firstLine: bodyLine, messages, problem: fields.problems.join(" ") || undefined };
}
