import { readChats } from "./read-chats.js";
import { type Activity, newChat } from "./transcript.js";

/** What the chat in a transcript did with its tools. */
export async function transcriptActivity(path: string): Promise<Activity> {
  for await (const { activity } of readChats(path)) return activity;
  return newChat().activity;
}
