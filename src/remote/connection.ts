import { type Client, createClient } from "../api/client.js";
import { ApiError, type ClientOptions } from "../api/transport.js";
import { visitHeaders } from "../api/visit.js";
import { plainFetch } from "./plain-fetch.js";
import type { Remote } from "./remote-file.js";

export interface Visit {
  agent?: string | undefined;
  /** The only brains that the agent may reach. */
  brains?: string[] | undefined;
  /** Ends the wait for a server that is slow. */
  deadline?: AbortSignal | undefined;
}

type Server = Omit<Remote, "token"> & { token?: string | undefined };

export interface Connection {
  api: Client;
  options: ClientOptions;
}

/** How long each kind of call waits for a server, in milliseconds. */
const patience = { hook: 1000, beside: 4000, named: 600_000 };

export function deadlineFor(kind: keyof typeof patience): AbortSignal {
  const given = Number(process.env.ACERVO_REMOTE_TIMEOUT_MS);
  const isGiven = kind !== "named" && Number.isInteger(given) && given > 0 && given < 2 ** 31;
  return AbortSignal.timeout(isGiven ? given : patience[kind]);
}

export function connect({ name, url, token }: Server, visit: Visit = {}): Connection {
  const failure = (cause: string, hint: string, error?: unknown) =>
    new ApiError(0, "configuration", `The remote "${name}" ${cause}.`, hint, error);

  const fetcher: typeof fetch = async (address, init = {}) => {
    const headers = new Headers(init.headers);
    for (const [key, value] of Object.entries(visitHeaders(visit))) headers.set(key, value);
    const signals = [init.signal, visit.deadline ?? deadlineFor("named")];
    const signal = AbortSignal.any(signals.filter((one) => one !== undefined && one !== null));
    const response = await plainFetch(String(address), { ...init, headers }, signal).catch(
      (error: unknown) => {
        const cause = signal.aborted ? "did not answer in time" : "cannot be reached";
        throw failure(cause, `Check that ${url} is up, and try again.`, error);
      },
    );
    const isRedirect = response.status >= 300 && response.status < 400;
    if (!isRedirect && (response.status !== 401 || token === undefined)) return response;
    await response.body?.cancel();
    if (isRedirect) {
      throw failure("answered with a redirect, which is never followed", "Add its final address.");
    }
    const hint = `Get a new token or invitation, and run \`acervo remote add ${name} ${url}\`.`;
    throw new ApiError(401, "not_permitted", `The remote "${name}" refused the token.`, hint);
  };
  const options = { url, token, fetch: fetcher };
  return { api: createClient(options), options };
}
