import { isObject } from "../../calls/row.js";
import { invalid, parseJson } from "./values.js";

interface Transcript {
  id?: unknown;
  title?: unknown;
  messages: unknown[];
}

/** What chat APIs call the fields of a message. */
const fieldNames = new Map([
  ["role", "speaker"],
  ["content", "text"],
  ["timestamp", "at"],
]);

/** Reads a list of messages, `{id, title, messages}`, or one message on each line. */
export function readMessages(text: string): Transcript {
  const value = parseWholeOrLines(text);
  if (isObject(value) && Array.isArray(value.messages)) {
    return { id: value.id, title: value.title, messages: value.messages.map(withOurNames) };
  }
  return { messages: [value].flat().map(withOurNames) };
}

function parseWholeOrLines(text: string): unknown {
  if (text.trim() === "") {
    throw invalid(
      "There are no messages in the input.",
      "Give JSON or JSON Lines in a file or on stdin, or one message with --speaker and --text.",
    );
  }
  const lines = text.split("\n").map((line) => line.trim());
  const filled = lines.filter(Boolean);
  const [first = "", second = ""] = filled;
  if (!first.startsWith("{") || !first.endsWith("}") || !second || /^[,\]}]/.test(second)) {
    return parseJson(text, "The input");
  }
  return lines.flatMap((line, index) => (line ? [parseJson(line, `Line ${index + 1}`)] : []));
}

function withOurNames(message: unknown): unknown {
  if (!isObject(message)) return message;
  const entries = Object.entries(message).map(([key, value]) => {
    const name = fieldNames.get(key) ?? key;
    return [Object.hasOwn(message, name) ? key : name, value];
  });
  return Object.fromEntries(entries);
}
