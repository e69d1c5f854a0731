import { BlockList, isIP } from "node:net";
import type { Dispatcher } from "undici";

const NEVER_PROXIED = ["localhost", "127.0.0.0/8", "::1", "0.0.0.0"];

const variable = (name: string) =>
  (process.env[name.toLowerCase()] || process.env[name])?.trim() ?? "";

function isInRange(address: string, range: string): boolean {
  const [network = "", bits = isIP(network) === 6 ? "128" : "32"] = range.split("/");
  const family = (one: string) => (isIP(one) === 6 ? "ipv6" : "ipv4");
  const list = new BlockList();
  try {
    list.addSubnet(network, Number(bits), family(network));
  } catch {
    return false;
  }
  return list.check(address, family(address));
}

/** An entry of NO_PROXY is `*`, a domain with all below it, an address or a range, and may name a port. */
function covers(entry: string, url: URL): boolean {
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const bare = (text: string) => text.replace(/^\*?\.|[[\]]|\.$/g, "");
  const [host, listed] = [bare(url.hostname), bare(name)];
  return name === "*" || (isIP(host) ? isInRange(host, listed) : `.${host}`.endsWith(`.${listed}`));
}

/** The proxy that the environment names for an address. No error repeats it, as it may hold a password. */
export function proxyFor(url: URL): string | undefined {
  const name = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = variable(name);
  const direct = [
    ...NEVER_PROXIED,
    ...(variable("NO_PROXY")
      .toLowerCase()
      .match(/[^\s,]+/g) ?? []),
  ];
  if (!given || direct.some((entry) => covers(entry, url))) return undefined;
  const proxy = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return proxy;
  throw new Error(`${name} is not an http or https URL: correct it, or add the host to NO_PROXY`);
}

/** Undici's own EnvHttpProxyAgent prints a warning, proxies the loopback and knows no ranges. */
async function routingFetch(): Promise<typeof fetch> {
  const undici = await import("undici");
  const agents = new Map<string, Dispatcher>();
  // Chosen for each hop, as a download is redirected to other hosts.
  const dispatcher = new undici.Agent().compose((direct) => (request, handler) => {
    const uri = proxyFor(new URL(request.origin ?? ""));
    if (!uri) return direct(request, handler);
    // Proxies commonly tunnel only to port 443.
    const agent = agents.get(uri) ?? new undici.ProxyAgent({ uri, proxyTunnel: false });
    agents.set(uri, agent);
    return agent.dispatch(request, handler);
  });
  // Node's fetch is another release of the same library, and the two declare their types apart.
  const send = undici.fetch as unknown as (address: unknown, request: object) => Promise<Response>;
  return (address, request) => send(address, { ...request, dispatcher });
}

let routing: Promise<typeof fetch> | undefined;

/** `fetch` that honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own ignores. */
export const fetchByProxy: typeof fetch = async (address, request) => {
  if (!variable("HTTPS_PROXY") && !variable("HTTP_PROXY")) return fetch(address, request);
  routing ??= routingFetch();
  return (await routing)(address, request);
};
