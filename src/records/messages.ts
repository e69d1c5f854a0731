import type { Message } from "./item.js";

/** The ways to read `conversation/message`, as either id may hold a slash. */
export function messageAddresses(id: string): { conversation: string; message: string }[] {
  return Array.from(id.matchAll(/\//g), ({ index }) => ({
    conversation: `conversation:${id.slice(0, index)}`,
    message: id.slice(index + 1),
  })).slice(0, 20);
}

export const transcript = (messages: Message[]) =>
  messages.map(({ speaker, text }) => `${speaker}: ${text}`).join("\n");
