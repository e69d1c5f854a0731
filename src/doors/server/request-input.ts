import type { Context } from "hono";
import { isObject } from "../../calls/row.js";
import { AcervoError } from "../../errors.js";

type Input = Record<string, unknown>;

/** An empty body counts as `{}`. */
export async function jsonBody(c: Context): Promise<Input> {
  const text = await c.req.text();
  if (text.trim() === "") return {};
  const hint = 'Send one JSON object, such as {"text":"…"}. Nothing was changed.';
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (cause) {
    throw new AcervoError("invalid_input", "The request's body is not JSON.", hint, { cause });
  }
  if (isObject(body)) return body;
  throw new AcervoError("invalid_input", "The request's body is not a JSON object.", hint);
}

function typesOf(schema: unknown): unknown[] {
  if (!isObject(schema)) return [];
  return Array.isArray(schema.anyOf) ? schema.anyOf.flatMap(typesOf) : [schema.type].flat();
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Text that does not fit stays text, for the call's own check to name the fault. */
function typed(values: string[], types: unknown[]): unknown {
  const [text = ""] = values;
  if (values.length > 1 || types.includes("array")) return values;
  if (types.includes("object")) return parsed(text);
  if (types.includes("boolean") && (text === "true" || text === "false")) return text === "true";
  const isNumber = types.includes("integer") || types.includes("number");
  return isNumber && text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** The query, with each value of the type that the JSON Schema of its field asks for. */
export function typedQuery(c: Context, fields: Input): Input {
  const given = Object.entries(c.req.queries());
  return Object.fromEntries(given.map(([key, list]) => [key, typed(list, typesOf(fields[key]))]));
}
