import { AcervoError, type ErrorCode } from "../../errors.js";
import { type Hint, isNextStep } from "../../next-step.js";
import { isObject } from "../row.js";
import { readEvents } from "./events.js";
import { TIME_ZONE, timeZoneHeader } from "./time-zone-header.js";

export interface ClientOptions {
  /** Where the server is. In its own web app, "" will do. */
  url: string;
  /** Without one, the browser's session cookie signs the requests. */
  token?: string | undefined;
  /** The zone whose days the calls mean. Otherwise that of this machine or browser. */
  timeZone?: string | undefined;
  fetch?: typeof fetch | undefined;
}

export interface Sending {
  query?: Record<string, unknown>;
  body?: FormData | Record<string, unknown> | undefined;
  signal?: AbortSignal | undefined;
}

/** A failure of a request. `status` is 401 when signed out, and 0 when nothing answered. */
export class ApiError extends AcervoError {
  readonly status: number;

  constructor(status: number, code: ErrorCode, message: string, hint: Hint, cause?: unknown) {
    super(code, message, hint, { cause });
    this.status = status;
  }
}

const HINT = "Check that the server is running, and try again.";

function apiErrorOf(status: number, body: unknown): ApiError {
  if (!isObject(body) || !isObject(body.error)) {
    return new ApiError(status, "unexpected", `The server answered with status ${status}.`, HINT);
  }
  const { code, message, hint, next } = body.error;
  return new ApiError(
    status,
    code as ErrorCode,
    String(message),
    isNextStep(next) ? next : String(hint),
  );
}

function lost(error: unknown, signal: AbortSignal | undefined): unknown {
  if (signal?.aborted || error instanceof AcervoError) return error;
  return new ApiError(0, "configuration", "The server cannot be reached.", HINT, error);
}

const isJson = (response: Response) => response.headers.get("content-type")?.includes("json");

export function addressOf(base: string, path: string, query: Record<string, unknown>): string {
  const search = new URLSearchParams();
  for (const [key, given] of Object.entries(query)) {
    for (const value of [given].flat()) {
      if (value instanceof Date) search.append(key, value.toISOString());
      else if (isObject(value)) search.append(key, JSON.stringify(value));
      else if (value !== undefined) search.append(key, String(value));
    }
  }
  return `${base.replace(/\/$/, "")}${path}${search.size > 0 ? `?${search}` : ""}`;
}

async function* streamOf(body: ReadableStream<Uint8Array>, signal: AbortSignal | undefined) {
  try {
    for await (const { failed, data } of readEvents(body)) {
      if (failed) throw apiErrorOf(200, data);
      yield data;
    }
  } catch (error) {
    throw lost(error, signal);
  }
}

/** Resolves to the reply's JSON, an async iterable of its events, or else a Blob. */
export async function send(
  { url, token, timeZone, fetch: fetcher = fetch }: ClientOptions,
  method: string,
  path: string,
  { query = {}, body, signal }: Sending = {},
): Promise<unknown> {
  const headers = new Headers(token === undefined ? {} : { authorization: `Bearer ${token}` });
  headers.set(TIME_ZONE, timeZoneHeader(timeZone));
  const isForm = body instanceof FormData;
  if (body && !isForm) headers.set("content-type", "application/json");
  const init = { method, headers, signal, body: isForm ? body : body && JSON.stringify(body) };
  try {
    const response = await fetcher(addressOf(url, path, query), init);
    const json: unknown = isJson(response) ? await response.json() : undefined;
    if (!response.ok) throw apiErrorOf(response.status, json);
    if (isJson(response)) return json;
    const streams = response.headers.get("content-type")?.startsWith("text/event-stream");
    return streams && response.body ? streamOf(response.body, signal) : await response.blob();
  } catch (error) {
    throw lost(error, signal);
  }
}
