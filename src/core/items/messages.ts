import { limits } from "../../limits.js";
import type { Message } from "./item.js";
import { splitRef } from "./refs.js";

/** The ways to read `conversation/message`, as either id may hold a slash. */
export function messageAddresses(id: string): { conversation: string; message: string }[] {
  return Array.from(id.slice(0, limits.nameLength + 1).matchAll(/\//g), ({ index }) => ({
    conversation: `conversation:${id.slice(0, index)}`,
    message: id.slice(index + 1),
  }));
}

export const transcript = (messages: Message[]) =>
  messages.map(({ speaker, text }) => `${speaker}: ${text}`).join("\n");

/** The refs of the items that a cited ref may be, or be part of. */
export function itemsBehind(ref: string): string[] {
  const { type, id } = splitRef(ref);
  return type === "msg" ? messageAddresses(id).map(({ conversation }) => conversation) : [ref];
}
