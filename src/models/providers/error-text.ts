import { APICallError } from "ai";

/** The message in an error's JSON. Gemini wraps it in a list, and Ollama gives it as a bare text. */
function messageIn(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? value : undefined;
  const { 0: first, error, message, detail, metadata }: Record<string, unknown> = { ...value };
  const own = messageIn(first ?? error ?? message ?? detail);
  // OpenRouter says only that the provider failed, and puts the provider's words beside that.
  const { raw } = Object(metadata);
  return typeof raw === "string" ? `${own}: ${errorText(raw)}` : own;
}

/** What an endpoint said: from a failed call, from a body, or from an error inside a stream. */
export function errorText(error: unknown): string {
  if (APICallError.isInstance(error)) return errorText(error.responseBody || error.message);
  if (typeof error !== "string") return messageIn(error) || JSON.stringify(error);
  try {
    return messageIn(JSON.parse(error)) || error;
  } catch {
    return error;
  }
}
