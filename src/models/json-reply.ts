import type * as z from "zod";

const MOST_STARTS = 20;

/** The object that opens at `start`, up to its closing brace. */
function objectAt(text: string, start: number): string | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return text.slice(start, at + 1);
  }
  return undefined;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Small models put their JSON in fences or prose, and leave commas and line breaks in it. */
export function jsonIn<T>(reply: string, schema: z.ZodType<T>): T | undefined {
  let starts = 0;
  for (const { index } of reply.matchAll(/\{\s*"/g)) {
    if (++starts > MOST_STARTS) break;
    const json = objectAt(reply, index) ?? "";
    const value = parsed(json) ?? parsed(json.replace(/,\s*([}\]])/g, "$1").replace(/\s/g, " "));
    const result = schema.safeParse(value);
    if (result.success) return result.data;
  }
  return undefined;
}
