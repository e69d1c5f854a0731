import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { AcervoError } from "../errors.js";
import { apiKeyIn, withoutKey } from "./api-key.js";
import { withDeadline } from "./deadline.js";
import type { Embedder } from "./embedder.js";
import { networkFault } from "./network-fault.js";
import { unitVector } from "./unit-vector.js";

interface EndpointSettings {
  model: string;
  url?: string | undefined;
  apiKeyEnv?: string | undefined;
}

const BATCH_SIZE = 32;
/** Hosted models refuse a text past their window, commonly 8,192 tokens, and don't cut it. */
const MAX_CHARACTERS = 8000;
const QUERY_TIMEOUT_MS = 20_000;
const BATCH_TIMEOUT_MS = 120_000;
const RETRY_DELAYS_MS = [250, 1000, 3000];
const MAX_RETRY_AFTER_MS = 20_000;
const SETTINGS_HINT = {
  step: "settings",
  subject: "embeddings",
  advice: "Check the embedding URL, model and key variable.",
} as const;

const replySchema = z.object({
  data: z.array(z.object({ index: z.number().optional(), embedding: z.array(z.number()) })),
});

/** Embeds through an OpenAI-compatible `POST {url}/embeddings`. */
export function endpointEmbedder(settings: EndpointSettings): Omit<Embedder, "id"> {
  const closed = new AbortController();

  async function embed(texts: string[], timeoutMs: number): Promise<Float32Array[]> {
    // Endpoints refuse empty strings and lone surrogates.
    const input = texts.map((text) => Buffer.from(text.slice(0, MAX_CHARACTERS)).toString() || " ");
    const reply = await post(settings, input, timeoutMs, closed.signal);
    return readVectors(reply, texts.length);
  }

  return {
    async embedQuery(text) {
      const [vector] = await embed([text], QUERY_TIMEOUT_MS);
      if (!vector) throw fault("sent no vector");
      return vector;
    },
    async embedPassages(texts) {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += BATCH_SIZE) {
        vectors.push(...(await embed(texts.slice(start, start + BATCH_SIZE), BATCH_TIMEOUT_MS)));
      }
      if (vectors.some((vector) => vector.length !== vectors[0]?.length)) {
        throw fault("sent vectors of different widths");
      }
      return vectors;
    },
    close: async () => closed.abort(),
  };
}

async function post(
  settings: EndpointSettings,
  input: string[],
  timeoutMs: number,
  closed: AbortSignal,
): Promise<string> {
  const url = endpointUrl(settings.url);
  const key = settings.apiKeyEnv && apiKeyIn(settings.apiKeyEnv, "embeddings");
  const request: RequestInit = {
    method: "POST",
    // A redirect would carry the text to a host that the settings do not name.
    redirect: "manual",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model: settings.model, input }),
  };
  async function exchange(signal: AbortSignal) {
    const response = await fetch(url, { ...request, signal });
    return { response, body: await response.text() };
  }
  try {
    for (let attempt = 0; ; attempt++) {
      const { response, body } = await withDeadline(timeoutMs, closed, exchange);
      if (response.ok) return body;
      const delay = RETRY_DELAYS_MS[attempt];
      if (delay === undefined || (response.status !== 429 && response.status < 500)) {
        const said = withoutKey(body, key);
        throw fault(`at ${url.host} answered ${response.status}${said && `: ${said}`}`);
      }
      const asked = Number(response.headers.get("retry-after") ?? Number.NaN) * 1000;
      const wait = asked >= 0 ? Math.min(asked, MAX_RETRY_AFTER_MS) : delay;
      await sleep(wait, undefined, { signal: closed });
    }
  } catch (error) {
    if (error instanceof AcervoError) throw error;
    throw fault(`at ${url.host} could not be reached (${withoutKey(networkFault(error), key)})`);
  }
}

function endpointUrl(base = ""): URL {
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw fault("needs an http or https URL, such as http://localhost:11434/v1");
  }
  if (url.username || url.password) {
    throw fault("has a user or password in its URL, and takes a key only from the environment");
  }
  url.pathname = url.pathname.replace(/(\/embeddings)?\/?$/, "/embeddings");
  return url;
}

function readVectors(body: string, count: number): Float32Array[] {
  let items: z.infer<typeof replySchema>["data"];
  try {
    items = replySchema.parse(JSON.parse(body)).data;
  } catch {
    throw fault("did not reply with a list of embeddings");
  }
  if (items.length !== count) throw fault(`sent ${items.length} vectors for ${count} texts`);
  const byIndex = new Map(items.map((item, position) => [item.index ?? position, item.embedding]));
  return items.map((_, index) => {
    const vector = unitVector(byIndex.get(index) ?? []);
    if (!vector) throw fault(`sent no usable vector for text ${index + 1} of ${count}`);
    return vector;
  });
}

function fault(what: string): AcervoError {
  return new AcervoError("configuration", `The embedding endpoint ${what}.`, SETTINGS_HINT);
}
