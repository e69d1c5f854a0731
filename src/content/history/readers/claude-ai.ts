import { type Json, objectsOf, type Reader, stringOf, textsOf, timeOf } from "../transcript.js";

/** What an export writes in place of a tool call. */
const PLACEHOLDER = /```\nThis block is not supported on your current device yet\.\n```\n*/g;

const speakers = new Map<unknown, string>([
  ["human", "user"],
  ["assistant", "assistant"],
]);

/**
 * The branch that ends in the last message, oldest first. Edited and retried turns are left out.
 * A message whose parent is not given, as in older exports, follows the one before it.
 */
function branchOf(messages: Json[]): Json[] {
  const places = new Map(messages.map(({ uuid }, place) => [uuid, place]));
  const root = stringOf(messages[0]?.parent_message_uuid);
  const branch: Json[] = [];
  for (let place = messages.length - 1; place >= 0; ) {
    const message = messages[place] ?? {};
    branch.push(message);
    const parent = stringOf(message.parent_message_uuid);
    if (parent && parent === root) break;
    place = Math.min(place - 1, (parent === undefined ? place : places.get(parent)) ?? place);
  }
  return branch.reverse();
}

/** A reply's `text` also holds the model's thoughts, so it counts only where there are no parts. */
function textOf({ sender, content, text }: Json): string {
  const parts = textsOf(content);
  const hasParts = sender === "human" ? parts.length > 0 : objectsOf(content).length > 0;
  return (hasParts ? parts : textsOf(text)).join("\n\n").replace(PLACEHOLDER, "");
}

export const claudeAi: Reader = {
  app: "claude-ai",
  places: () => [],
  recognises: (entry) => Array.isArray(entry.chat_messages),
  wholeChats: true,
  begin: (chat) => (entry) => {
    chat.id = stringOf(entry.uuid);
    chat.title = stringOf(entry.name);
    chat.started = timeOf(entry.created_at);
    for (const message of branchOf(objectsOf(entry.chat_messages))) {
      const speaker = speakers.get(message.sender);
      const at = timeOf(message.created_at);
      if (speaker)
        chat.messages.push({ id: stringOf(message.uuid), speaker, at, text: textOf(message) });
    }
  },
};
