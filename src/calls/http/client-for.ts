import type { ExportOptions } from "../../content/export/export-zip.js";
import { AcervoError } from "../../errors.js";
import { contentCalls, type localCalls } from "../catalogue/local.js";
import { type Group, inputOf, isStream, mapRows, parseRoute, type Row } from "../row.js";
import type { Methods, Routed } from "../signatures.js";
import type { ServerEvent } from "./events.js";
import { ApiError, addressOf, type ClientOptions, send } from "./transport.js";

const RECONNECT_MS = 1000;

type Local = Methods<typeof localCalls>;

type InBrain = { brain?: string | undefined };
/** A file, or one with its path in a dropped folder. A picked folder's files know their own. */
export type Upload = File | { file: File; path: string };
type UploadOptions = InBrain &
  Omit<NonNullable<Parameters<Local["import"]>[1]>, "origin"> & { signal?: AbortSignal };

/** The routes that are not rows of the catalogue. */
interface OwnRoutes {
  brain(name: string): Methods<Routed<typeof contentCalls>> & { name: string };
  /** Trades the token of the sign-in link for the browser's cookie. */
  signIn(token: string): Promise<void>;
  signOut(): Promise<void>;
  /** Reports until `signal` aborts, reconnecting as needed. Rejects only if it is refused. */
  events(onEvent: (event: ServerEvent) => void, signal?: AbortSignal): Promise<void>;
  /** Imports files, a folder or a zip: as articles if `brain` is a knowledge base, else as notes. */
  upload(files: Upload[], options?: UploadOptions): ReturnType<Local["import"]>;
  uploadHistory(
    files: Upload[],
    options?: { app?: string | undefined },
  ): ReturnType<Local["history"]["import"]>;
  uploadAgent(
    file: File,
    options?: { agent?: string | undefined },
  ): ReturnType<Local["agents"]["import"]>;
  /** The zip of one brain, or of all. */
  download(options?: InBrain & Omit<ExportOptions, "force">): Promise<Blob>;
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

/** Makes one call on a server, in `brain` if that is given. */
export async function request(options: ClientOptions, row: Row, given: unknown, brain?: string) {
  const route = parseRoute(row.signature);
  const { signal, ...input }: Record<string, unknown> = Object(given);
  const path = route.path.replace(/\{(\w+)\}/g, (_, name) => segment(name, input[name]));
  for (const name of route.params) delete input[name];
  const query = { ...(!route.hasBody && input), ...(brain !== undefined && { brain }) };
  const body = route.hasBody ? input : undefined;
  return send(options, route.method, path, { query, body, signal: signal as AbortSignal });
}

/** The request is sent at once, and its reply can be both awaited and iterated. */
function iterable(reply: Promise<unknown>) {
  return Object.assign(reply, {
    async *[Symbol.asyncIterator]() {
      const events = await reply;
      if (isStream(events)) yield* events;
    },
  });
}

const callsOf = (options: ClientOptions, rows: Group, brain?: string) =>
  mapRows(rows, (row) =>
    row.signature.startsWith("SDK")
      ? undefined
      : (...args: unknown[]) => iterable(request(options, row, inputOf(row, args), brain)),
  );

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

export type ClientFor<Rows> = Methods<Routed<Rows>> & OwnRoutes;

/** These calls, made over HTTP. They fail with an AcervoError, as they do in the SDK. */
export function clientFor<Rows extends Group>(options: ClientOptions, rows: Rows): ClientFor<Rows> {
  const upload = (path: string, files: Upload[], { signal, ...query }: UploadOptions = {}) =>
    send(options, "POST", path, { query, signal, body: formOf(files) });
  const own: Record<keyof OwnRoutes, unknown> = {
    brain: (name: string) => ({ ...callsOf(options, contentCalls, name), name }),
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
  return { ...callsOf(options, rows), ...own } as ClientFor<Rows>;
}
