import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { AcervoError } from "../errors.js";
import { apiKeyIn, withoutKey } from "./api-key.js";
import { withDeadline } from "./deadline.js";
import type { Embedder } from "./embedder.js";
import { prefixesOf } from "./embedding-prefixes.js";
import { networkFault } from "./network-fault.js";
import { fetchByProxy } from "./proxy.js";
import { unitVector } from "./unit-vector.js";

interface EndpointSettings {
  model: string;
  url?: string | undefined;
  apiKeyEnv?: string | undefined;
}

const BATCH_SIZE = 32;
/** Hosted models refuse a text past their window, commonly 8,192 tokens, and don't cut it. */
const MAX_CHARACTERS = 8000;
/** A text is not cut below this, as the refusal must then have another cause. */
const LEAST_CHARACTERS = 64;
const QUERY_TIMEOUT_MS = 20_000;
const BATCH_TIMEOUT_MS = 120_000;
const RETRY_DELAYS_MS = [250, 1000, 3000];
const MAX_RETRY_AFTER_MS = 20_000;
const SETTINGS_HINT = {
  step: "settings",
  subject: "embeddings",
  advice: "Check the embedding URL, model and key variable.",
} as const;

const TOO_LONG =
  /too (large|long|many tokens)|context (length|size|window)|(less|fewer) than \d+ tokens|max\w* (input|tokens|\d+ tokens)/i;

/** A failure that one of the texts may have caused. llama.cpp and Ollama answer such with a 500. */
class Refusal extends AcervoError {
  readonly isTooLong: boolean;

  constructor(what: string, isTooLong: boolean) {
    super("configuration", `The embedding endpoint ${what}.`, SETTINGS_HINT);
    this.isTooLong = isTooLong;
  }
}

interface Patience {
  timeoutMs: number;
  /** Whether a 500 is tried again. If not, the caller looks for the text that caused it. */
  retries500: boolean;
}

const replySchema = z.object({
  data: z.array(z.object({ index: z.number().optional(), embedding: z.array(z.number()) })),
});

/** Embeds through an OpenAI-compatible `POST {url}/embeddings`. */
export function endpointEmbedder(settings: EndpointSettings): Omit<Embedder, "id"> {
  const closed = new AbortController();

  const prefixes = prefixesOf(settings.model);

  async function request(texts: string[], patience: Patience): Promise<Float32Array[]> {
    // Endpoints refuse empty strings and lone surrogates.
    const input = texts.map((text) => Buffer.from(text).toString() || " ");
    return readVectors(await post(settings, input, patience, closed.signal), texts.length);
  }

  /** Halves a batch until the text that is refused stands alone, and cuts one that is too long. */
  async function embed(
    texts: string[],
    timeoutMs: number,
    onRefused?: (at: number, reason: string) => void,
  ): Promise<Float32Array[]> {
    try {
      return await request(texts, { timeoutMs, retries500: !onRefused });
    } catch (error) {
      if (!(error instanceof Refusal && (error.isTooLong || onRefused))) throw error;
      // If a plain word fails too, the fault is the endpoint's.
      if (!error.isTooLong) await request(["memory"], { timeoutMs, retries500: true });
      const [text = ""] = texts;
      if (texts.length > 1) return inBatches(texts, Math.ceil(texts.length / 2), onRefused);
      if (error.isTooLong && text.length > LEAST_CHARACTERS) {
        return embed([text.slice(0, text.length * 0.7)], timeoutMs, onRefused);
      }
      if (!onRefused) throw error;
      onRefused(0, error.message);
      return [new Float32Array()];
    }
  }

  async function inBatches(texts: string[], size: number, onRefused: Parameters<typeof embed>[2]) {
    const vectors: Float32Array[] = [];
    for (let start = 0; start < texts.length; start += size) {
      const report = onRefused && ((at: number, reason: string) => onRefused(start + at, reason));
      vectors.push(...(await embed(texts.slice(start, start + size), BATCH_TIMEOUT_MS, report)));
    }
    return vectors;
  }

  return {
    async embedQuery(text) {
      const [vector] = await embed(
        [prefixes.query + text.slice(0, MAX_CHARACTERS)],
        QUERY_TIMEOUT_MS,
      );
      if (!vector) throw fault("sent no vector");
      return vector;
    },
    async embedPassages(texts, onRefused) {
      const inputs = texts.map((text) => prefixes.passage + text.slice(0, MAX_CHARACTERS));
      const vectors = await inBatches(inputs, BATCH_SIZE, onRefused);
      if (new Set(vectors.map(({ length }) => length).filter(Boolean)).size > 1) {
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
  { timeoutMs, retries500 }: Patience,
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
    const response = await fetchByProxy(url, { ...request, signal });
    return { response, body: await response.text() };
  }
  try {
    for (let attempt = 0; ; attempt++) {
      const { response, body } = await withDeadline(timeoutMs, closed, exchange);
      if (response.ok) return body;
      const { status } = response;
      const mayBeText = [400, 413, 422, 500].includes(status);
      const isTooLong = status === 413 || (mayBeText && TOO_LONG.test(body));
      const isBusy = status === 429 || status > 500 || (status === 500 && retries500 && !isTooLong);
      const delay = RETRY_DELAYS_MS[attempt];
      if (delay === undefined || !isBusy) {
        const said = withoutKey(body, key);
        const what = `at ${url.host} answered ${status}${said && `: ${said}`}`;
        throw mayBeText ? new Refusal(what, isTooLong) : fault(what);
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
  if (url.pathname === "/") url.pathname = "/v1";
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
