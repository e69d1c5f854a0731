import { get as getHttp, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { isIP } from "node:net";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { AcervoError, systemCode } from "../../../errors.js";
import { limits } from "../../../limits.js";
import { refusal } from "../../../text/documents/refusal.js";
import { isPublicAddress, privateAddress, publicLookup } from "./addresses.js";

export const USER_AGENT = "Acervo";

export interface Reply {
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  /** Empty unless the status is 200. */
  body: Buffer;
}

export interface RequestOptions {
  maxBytes: number;
  publicOnly: boolean;
  signal: AbortSignal;
}

const tooLarge = (maxBytes: number) => refusal(`It is over the limit of ${maxBytes / 1e6} MB.`);

async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  if (Number(response.headers["content-length"]) > maxBytes) throw tooLarge(maxBytes);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  const body = Buffer.concat(chunks);
  // Sitemaps are often gzip files that no header announces.
  const isGzip = body[0] === 0x1f && body[1] === 0x8b;
  return isGzip ? promisify(gunzip)(body, { maxOutputLength: maxBytes }) : body;
}

function whyNotFetched(code: string): string {
  if (!/CERT|_SIGNATURE$/.test(code)) return `It could not be fetched (${code}).`;
  const remedy = "If your own authority signed it, name that one's file in NODE_EXTRA_CA_CERTS.";
  return `Its certificate is not trusted (${code}). ${remedy}`;
}

/** One GET, with no redirect followed. It throws `invalid_input` with the reason if that fails. */
export async function request(url: URL, options: RequestOptions): Promise<Reply> {
  const { maxBytes, publicOnly } = options;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  // An address that is written out is never looked up.
  if (publicOnly && isIP(host) && !isPublicAddress(host)) throw privateAddress(host);
  const timeout = AbortSignal.timeout(limits.fetchSeconds * 1000);
  const settings = {
    // A pooled socket may have been opened without the check of its address.
    agent: false,
    signal: AbortSignal.any([timeout, options.signal]),
    headers: { "user-agent": USER_AGENT, accept: "text/html,*/*;q=0.8", "accept-encoding": "gzip" },
    ...(publicOnly && { lookup: publicLookup }),
  };
  let response: IncomingMessage | undefined;
  try {
    response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === "https:" ? getHttps : getHttp)(url, settings, resolve).on("error", reject);
    });
    const { statusCode: status = 0, headers } = response;
    const body = status === 200 ? await readBody(response, maxBytes) : Buffer.alloc(0);
    return { url, status, headers, body };
  } catch (error) {
    if (error instanceof AcervoError || options.signal.aborted) throw error;
    if (timeout.aborted) throw refusal(`It did not arrive within ${limits.fetchSeconds} seconds.`);
    if (systemCode(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(maxBytes);
    throw refusal(whyNotFetched(systemCode(error) ?? String(error)));
  } finally {
    response?.destroy();
  }
}
