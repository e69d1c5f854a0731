import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { HeavyCalls } from "../../calls/heavy/heavy-calls.js";
import { sessionOf } from "../../calls/sdk/acervo.js";
import { OWNER } from "../../calls/sdk/callers.js";
import { AcervoError, systemCode } from "../../errors.js";
import { type OpenOptions, open } from "../../index.js";
import { createApp } from "./app.js";
import { LOOPBACK, parseUrl } from "./guards.js";
import { LiveEvents } from "./live-events.js";
import { ownerToken } from "./token.js";

/** How long requests under way may take once the server is told to stop. */
const GRACE_MS = 3000;
const SWEEP_MS = 25;
/** Room for a large upload on a slow line. */
const REQUEST_MS = 3_600_000;
/** Longer than clients and proxies keep one, so that none is closed under a request on its way. */
const IDLE_CONNECTION_MS = 75_000;
const EVERY_ADDRESS = ["0.0.0.0", "[::]"];

interface ServerOptions extends Pick<OpenOptions, "dir" | "agent" | "brain"> {
  port: number;
  host: string;
  /** The names that it is reached by, besides those of this machine's loopback. */
  allowedHosts: string[];
  webFolder: string;
  warn(message: string): void;
}

function hostName(given: string): string {
  const name = parseUrl(`http://${isIPv6(given) ? `[${given}]` : given}`)?.hostname;
  if (name && !/[/*]/.test(given)) return name;
  const hint = "Give a name or an address alone, such as memory.example.com.";
  throw new AcervoError("invalid_input", `"${given}" is not a host.`, hint);
}

async function listen(server: Server, port: number, host: string): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    const code = systemCode(cause);
    const fault = code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`;
    const hint = {
      step: "option",
      subject: "--port or --host",
      advice: "Choose another. Port 0 picks a free one.",
    } as const;
    throw new AcervoError("configuration", `Port ${port} of ${host} ${fault}.`, hint, { cause });
  }
}

async function drain(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_MS);
  const cutOff = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(cutOff);
}

/** Opens the workspace and serves it. Resolves once it listens. */
export async function startServer(options: ServerOptions) {
  const { dir, agent, brain, port, host, webFolder, warn } = options;
  const bound = hostName(host);
  const reachedAt = EVERY_ADDRESS.includes(bound) ? "127.0.0.1" : bound;
  const named = [...options.allowedHosts.map(hostName), reachedAt];
  const allowedHosts = named.filter((name) => !LOOPBACK.includes(name));
  const events = new LiveEvents(warn);
  const acervo = await open({ dir, agent, brain, ...events.listenerFor(OWNER) });
  const heavy = new HeavyCalls(sessionOf(acervo), dir);
  try {
    const token = await ownerToken(acervo);
    const app = createApp({ owner: { acervo, token }, allowedHosts, events, webFolder, warn });
    const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
    const server = createServer(
      { requestTimeout: REQUEST_MS, keepAliveTimeout: IDLE_CONNECTION_MS },
      listener,
    );
    const url = `http://${reachedAt}:${await listen(server, port, host)}`;
    if (!LOOPBACK.includes(bound)) {
      warn("Other machines can reach this server, and HTTP is not encrypted. Put TLS in front.");
    }
    acervo.keepCurrent();
    async function close(): Promise<void> {
      events.close();
      await drain(server);
      await heavy.close();
      await acervo.close();
    }
    return { url, token, dir: acervo.dir, close };
  } catch (error) {
    await acervo.close();
    throw error;
  }
}
