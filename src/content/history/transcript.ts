import type { Prompter } from "../../core/items/captured.js";
import { parseStoredDate } from "../../text/dates/dates.js";

export type Json = Record<string, unknown>;

/** What a chat did with tools, which is counted and never stored. */
export interface Activity {
  toolCalls: number;
  edits: number;
  failures: number;
  /** Whether it read web pages or fetched files. */
  outside: boolean;
}

export interface Said {
  id?: string | undefined;
  speaker: string;
  /** Epoch milliseconds. */
  at?: number | undefined;
  text: string;
}

/** One chat, as its application recorded it. */
export interface Chat {
  id?: string | undefined;
  title?: string | undefined;
  /** The folder that it worked in. */
  folder?: string | undefined;
  /** The SHA-256 of that folder's path, which is all that Gemini CLI records of it. */
  folderHash?: string | undefined;
  started?: number | undefined;
  /** Set if a script or another agent wrote its prompts, and not a person. */
  promptedBy?: Prompter | undefined;
  messages: Said[];
  activity: Activity;
}

/** Reads one application's transcripts, which come as a series of JSON objects. */
export interface Reader {
  app: string;
  /** Where the application keeps them on this machine. */
  places(home: string, env: NodeJS.ProcessEnv): string[];
  recognises(entry: Json): boolean;
  /** Set if each entry is a whole chat, and not a line of one. */
  wholeChats?: true;
  /** Returns the function that adds each entry to the chat. */
  begin(chat: Chat): (entry: Json) => void;
}

export const newChat = (): Chat => ({
  messages: [],
  activity: { toolCalls: 0, edits: 0, failures: 0, outside: false },
});

// These formats change without notice, so a field of another shape reads as absent.

export const isJson = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectOf = (value: unknown): Json => (isJson(value) ? value : {});

export const objectsOf = (value: unknown): Json[] => [value].flat().filter(isJson);

export const stringOf = (value: unknown) =>
  typeof value === "string" && value.trim() !== "" ? value : undefined;

/** Seconds since 1970 stay below this for 3,000 years, and milliseconds passed it in 1973. */
const MOST_SECONDS = 1e11;
const LAST_TIME = Date.UTC(9999, 0);

export function timeOf(value: unknown): number | undefined {
  const isNumber = typeof value === "number" || /^\d+(\.\d+)?$/.test(stringOf(value) ?? "");
  const number = Number(isNumber ? value : Number.NaN);
  const counted = Math.round(number < MOST_SECONDS ? number * 1000 : number);
  const time = isNumber ? counted : parseStoredDate(stringOf(value));
  return time !== undefined && time > 0 && time < LAST_TIME ? time : undefined;
}

/** The texts in content that is a string or a list of parts, without the model's thoughts. */
export function textsOf(content: unknown): string[] {
  return [content].flat().flatMap((part) => {
    if (!isJson(part)) return stringOf(part) ?? [];
    const isText = /^(input_|output_|audio_transcription$|text$|$)/i.test(
      stringOf(part.type ?? part.content_type) ?? "",
    );
    return (isText && !part.thought && stringOf(part.text)) || [];
  });
}

/** Never throws: a line that is cut short or is no JSON gives undefined. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
