import * as z from "zod";
import { estimateTokens } from "../../text/tokens.js";
import type { ChatEndpoint } from "../chat-settings.js";
import { withDeadline } from "../deadline.js";
import { asCompletion, nativeRequest } from "./ollama-protocol.js";

const OLLAMA_PORT = "11434";
/** Ollama's context on most machines. Past it, it drops the oldest messages and does not say so. */
const DEFAULT_CONTEXT = 4096;
/** In tokens, for the reply and the thinking before it. */
const REPLY_ROOM = 2048;
/** Each change of context loads the model again, so it grows in large steps. */
const CONTEXT_STEP = 8192;
/** The estimate counts up to three for a character of other scripts, and context takes memory. */
const MOST_TOKENS_A_CHARACTER = 1.5;
const PROBE_MS = 10_000;

const running = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().default(0) })),
});

/**
 * Sends Ollama's chat completions to its own API, as only that can ask for a larger context. A
 * server on another port is asked whether it is Ollama only once a request might not fit.
 */
export function withOllamaContext({ url, model }: ChatEndpoint, send: typeof fetch): typeof fetch {
  const { origin, pathname, port } = new URL(url);
  if (!pathname.endsWith("/v1")) return send;
  const api = `${origin}${pathname.replace(/v1$/, "api")}`;
  let probe: Promise<number | undefined> | undefined;
  let context = 0;

  /** The context that the model is loaded with, or 0. Undefined if the server is not Ollama. */
  const loadedContext = ({ headers = {}, signal }: RequestInit) =>
    withDeadline(PROBE_MS, signal ?? new AbortController().signal, async (signal) => {
      const response = await send(`${api}/ps`, { headers, signal });
      const { models } = running.parse(await response.json());
      return (
        models.find(({ name }) => [model, `${model}:latest`].includes(name))?.context_length ?? 0
      );
    }).catch(() => undefined);

  return async (address, request = {}) => {
    const body = String(request.body);
    const needed =
      REPLY_ROOM + Math.min(estimateTokens(body), body.length * MOST_TOKENS_A_CHARACTER);
    if (port === OLLAMA_PORT || needed > DEFAULT_CONTEXT) probe ??= loadedContext(request);
    const loaded = await probe;
    if (loaded === undefined) return send(address, request);
    context = Math.max(context, loaded, Math.ceil(needed / CONTEXT_STEP) * CONTEXT_STEP);
    const native = nativeRequest(body, context);
    const response = await send(`${api}/chat`, { ...request, body: JSON.stringify(native) });
    return response.ok ? asCompletion(response, native.stream) : response;
  };
}
