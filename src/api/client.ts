import { AcervoError } from "../errors.js";
import type { Acervo, AgentImport, Brain, HistoryReport, ImportOptions } from "../index.js";
import type { Served } from "../sdk/exchange.js";
import { type CallName, calls } from "./calls.js";
import type { ServerEvent } from "./events.js";
import { isObject, isStream, parseRoute, type Route } from "./route.js";
import { ApiError, addressOf, type ClientOptions, send } from "./transport.js";

export { ApiError, type ClientOptions, type ServerEvent };

const RECONNECT_MS = 1000;

type Leads<Name extends string> = Extract<CallName, Name | `${Name}.${string}`>;

/** The part of an SDK object that the table routes. */
type Routed<Sdk, Prefix extends string = ""> = {
  [Key in keyof Sdk & string as [Leads<`${Prefix}${Key}`>] extends [never]
    ? never
    : Key]: `${Prefix}${Key}` extends CallName ? Sdk[Key] : Routed<Sdk[Key], `${Prefix}${Key}.`>;
};

type InBrain = { brain?: string | undefined };
/** A file, or one with its path in a dropped folder. A picked folder's files know their own. */
export type Upload = File | { file: File; path: string };
type UploadOptions = InBrain & Omit<ImportOptions, "origin">;

export interface Client extends Routed<Served> {
  brain(name: string): Routed<Brain> & { name: string };
  /** Trades the token of the sign-in link for the browser's cookie. */
  signIn(token: string): Promise<void>;
  signOut(): Promise<void>;
  /** Reports until `signal` aborts, reconnecting as needed. Rejects only if it is refused. */
  events(onEvent: (event: ServerEvent) => void, signal?: AbortSignal): Promise<void>;
  /** Imports files, a folder or a zip: as articles if `brain` is a knowledge base, else as notes. */
  upload(files: Upload[], options?: UploadOptions): ReturnType<Acervo["import"]>;
  uploadHistory(files: Upload[], options?: { app?: string | undefined }): Promise<HistoryReport>;
  uploadAgent(file: File, options?: { agent?: string | undefined }): Promise<AgentImport>;
  /** The zip of one brain, or of all. */
  download(
    options?: InBrain & Omit<NonNullable<Parameters<Acervo["export"]>[1]>, "force">,
  ): Promise<Blob>;
  /** The address of a file that a note or article links to, given the link as written. */
  attachmentUrl(ref: string, link: string): string;
}

function segment(name: string, value: unknown): string {
  // An address would resolve these, and reach another route.
  if (typeof value === "string" && !["", ".", ".."].includes(value)) {
    return encodeURIComponent(value);
  }
  throw new AcervoError("invalid_input", `The ${name} is missing.`, `Give a ${name}.`);
}

async function request(options: ClientOptions, route: Route, args: unknown[], brain?: string) {
  const rest = [...args];
  const path = route.path.replace(/\{(\w+)\}/g, (_, name) => segment(name, rest.shift()));
  const named = route.fields.map((field) => {
    const value = rest.shift();
    return isObject(value) && field in value ? value : { [field]: value };
  });
  const { signal, ...input } = Object.assign({}, ...rest.filter(isObject), ...named);
  const query = { ...(!route.hasBody && input), ...(brain !== undefined && { brain }) };
  const body = route.hasBody ? input : undefined;
  return send(options, route.method, path, { query, body, signal });
}

/** Only the reply shows whether a call streams, so it can be both awaited and iterated. */
function iterable(reply: Promise<unknown>) {
  return Object.assign(reply, {
    async *[Symbol.asyncIterator]() {
      const events = await reply;
      if (isStream(events)) yield* events;
    },
  });
}

function callsOf(options: ClientOptions, brain?: string): object {
  const root: Record<string, unknown> = {};
  for (const [name, row] of Object.entries(calls)) {
    const route = parseRoute(row);
    const keys = name.split(".");
    let group = root;
    for (const key of keys.slice(0, -1)) {
      group[key] ??= {};
      group = group[key] as Record<string, unknown>;
    }
    group[keys.at(-1) ?? name] = (...args: unknown[]) =>
      iterable(request(options, route, args, brain));
  }
  return root;
}

function formOf(files: Upload[]): FormData {
  const form = new FormData();
  for (const given of files) {
    const file = "file" in given ? given.file : given;
    const picked = "webkitRelativePath" in file ? String(file.webkitRelativePath) : "";
    form.append("files", file, "file" in given ? given.path : picked || file.name);
  }
  return form;
}

async function listen(
  options: ClientOptions,
  onEvent: (event: ServerEvent) => void,
  signal?: AbortSignal,
): Promise<void> {
  while (!signal?.aborted) {
    try {
      const events = await send(options, "GET", "/api/events", { signal });
      for await (const event of events as AsyncIterable<ServerEvent>) onEvent(event);
    } catch (error) {
      if (signal?.aborted) return;
      const mayPass = error instanceof ApiError && (error.status === 0 || error.status >= 500);
      if (!mayPass) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

/** The SDK's calls, made over HTTP. They fail with an AcervoError, as they do there. */
export function createClient(options: ClientOptions): Client {
  const upload = (path: string, files: Upload[], query = {}) =>
    send(options, "POST", path, { query, body: formOf(files) });
  const own: Record<Exclude<keyof Client, keyof Routed<Served>>, unknown> = {
    brain: (name: string) => ({ ...callsOf(options, name), name }),
    signIn: async (token: string) =>
      void (await send(options, "POST", "/api/session", { body: { token } })),
    signOut: async () => void (await send(options, "DELETE", "/api/session")),
    events: listen.bind(undefined, options),
    upload: (files: Upload[], query = {}) => upload("/api/upload", files, query),
    uploadHistory: (files: Upload[], query = {}) => upload("/api/upload/history", files, query),
    uploadAgent: (file: File, query = {}) => upload("/api/upload/agent", [file], query),
    download: (query = {}) => send(options, "GET", "/api/export", { query }),
    attachmentUrl: (ref: string, link: string) =>
      addressOf(options.url, `/api/attachments/${segment("ref", ref)}`, { link }),
  };
  return { ...callsOf(options), ...own } as Client;
}
