import { readChats } from "./read-chats.js";
import { type Activity, type Chat, newChat } from "./transcript.js";

/** What the chat in a transcript did with its tools, and for whom. */
export async function transcriptActivity(
  path: string,
): Promise<Activity & Pick<Chat, "promptedBy">> {
  for await (const { activity, promptedBy } of readChats(path)) return { ...activity, promptedBy };
  return newChat().activity;
}
