import { APICallError, type LanguageModelMiddleware } from "ai";
import type { ChatEndpoint } from "./chat-settings.js";
import { fetchByProxy } from "./proxy.js";

const TOOLS = /\btool|function.?call|jinja/i;
const LACKING =
  /support|not (enabled|allowed|permitted|available|implemented)|unrecogni[sz]ed|unknown (field|param)|requires --/i;

/**
 * Whether the model cannot call tools, as opposed to any other fault that mentions them. No protocol
 * has a code for it, so only the wording tells. llama.cpp says it with a 500.
 */
export const refusesTools = (error: unknown) =>
  APICallError.isInstance(error) &&
  [400, 404, 422, 500, 501].includes(error.statusCode ?? 0) &&
  [TOOLS, LACKING].every((words) => words.test(`${error.message} ${error.responseBody}`));

async function templateLacksTools({ url, model, key }: ChatEndpoint, signal: AbortSignal | null) {
  const address = new URL(`props?${new URLSearchParams({ model })}`, url);
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const response = await fetchByProxy(address, { headers, signal, redirect: "manual" });
  // Older releases and proxies in front of it do not say, and then tools are assumed to work.
  return /"supports_tools":\s*false/.test(await response.text());
}

/** llama.cpp drops tools in silence if the model's template has none. This makes that a refusal. */
export const refusingDroppedTools = (endpoint: ChatEndpoint): LanguageModelMiddleware => ({
  specificationVersion: "v3",
  async wrapStream({ doStream, params }) {
    const result = await doStream();
    const mayDrop = params.tools?.length && result.response?.headers?.server === "llama.cpp";
    if (!mayDrop || !(await templateLacksTools(endpoint, params.abortSignal ?? null)))
      return result;
    const message = "The model's template does not support tools.";
    throw new APICallError({ message, url: endpoint.url, requestBodyValues: {}, statusCode: 400 });
  },
});
