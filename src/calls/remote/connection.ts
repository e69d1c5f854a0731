import { exchangeCalls } from "../catalogue/exchange.js";
import { localCalls } from "../catalogue/local.js";
import { type ClientFor, clientFor } from "../http/client-for.js";
import { limitHeaders, type RequestLimits } from "../http/limit-headers.js";
import type { ClientOptions } from "../http/transport.js";
import { timedOut, tokenRefused, unexplained, unreachable } from "./connection-faults.js";
import { plainFetch } from "./plain-fetch.js";
import type { Remote } from "./remote-file.js";

/** What a device asks of a server. */
const asked = { ...localCalls, exchange: exchangeCalls };

export interface RequestOptions extends RequestLimits {
  timeZone?: string | undefined;
  /** Ends the wait for a server that is slow. */
  deadline?: AbortSignal | undefined;
}

type Server = Omit<Remote, "token"> & { token?: string | undefined };

export interface Connection {
  api: ClientFor<typeof asked>;
  options: ClientOptions;
}

/** How long each kind of call waits for a server, in milliseconds. */
const patience = { hook: 1000, beside: 4000, adding: 30_000, named: 600_000 };

export function deadlineFor(kind: keyof typeof patience): AbortSignal {
  const given = Number(process.env.ACERVO_REMOTE_TIMEOUT_MS);
  const isShort = kind === "hook" || kind === "beside";
  const isGiven = isShort && Number.isInteger(given) && given > 0 && given < 2 ** 31;
  return AbortSignal.timeout(isGiven ? given : patience[kind]);
}

export function connect(server: Server, request: RequestOptions = {}): Connection {
  const { url, token } = server;
  const fetcher: typeof fetch = async (address, init = {}) => {
    const headers = new Headers(init.headers);
    for (const [key, value] of Object.entries(limitHeaders(request))) headers.set(key, value);
    const signals = [init.signal, request.deadline ?? deadlineFor("named")];
    const signal = AbortSignal.any(signals.filter((one) => one !== undefined && one !== null));
    const response = await plainFetch(String(address), { ...init, headers }, signal).catch(
      (error: unknown) => {
        throw signal.aborted ? timedOut(server, error) : unreachable(server, error);
      },
    );
    const isRefused = response.status === 401 && token !== undefined;
    const failure = isRefused ? tokenRefused(server) : unexplained(server, response);
    if (!failure) return response;
    await response.body?.cancel();
    throw failure;
  };
  const options = { url, token, timeZone: request.timeZone, fetch: fetcher };
  return { api: clientFor(options, asked), options };
}
