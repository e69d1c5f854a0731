import type { ChatInfo, ChatMessage } from "../../../core/formats/chat.js";
import { titleFrom } from "../../../core/items/titles.js";
import { redact } from "../../../text/secrets/secrets.js";

const opening = (messages: ChatMessage[]) => messages[0]?.text ?? "";

const isAutomatic = ({ title }: ChatInfo, messages: ChatMessage[]) =>
  title === "" || title === titleFrom(opening(messages));

/** A title that nobody chose follows the first message. */
export const titleAfter = (head: ChatInfo, before: ChatMessage[], after: ChatMessage[]) =>
  isAutomatic(head, before) ? titleFrom(opening(after)) : head.title;

/** A title may end in the middle of a secret, which only the whole message gives away. */
export const maskedTitle = (head: ChatInfo, messages: ChatMessage[]) =>
  isAutomatic(head, messages) ? titleFrom(redact(opening(messages)).text) : redact(head.title).text;
