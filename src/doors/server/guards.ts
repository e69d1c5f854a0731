import { randomBytes } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { AcervoError } from "../../errors.js";
import type { Env } from "./caller.js";
import { tooLarge } from "./failure.js";

export const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

export const parseUrl = (text: string) => (URL.canParse(text) ? new URL(text) : undefined);

/** Keeps out other websites, and names that were made to resolve to this machine. */
export function checkHostAndOrigin(allowedHosts: string[]): MiddlewareHandler {
  const hint = {
    step: "terminal",
    subject: "serve --allow-host HOST",
    advice: "Use the address that the server printed, or allow the host.",
  } as const;
  const refusal = (header: string) =>
    new AcervoError("not_permitted", `The request's ${header} is not allowed.`, hint);
  return (c, next) => {
    const host = parseUrl(`http://${c.req.header("host") ?? ""}`);
    if (!host || ![...LOOPBACK, ...allowedHosts].includes(host.hostname)) throw refusal("Host");
    const given = c.req.header("origin");
    if (given === undefined) return next();
    const origin = parseUrl(given);
    if (!origin || !/^https?:$/.test(origin.protocol)) throw refusal("Origin");
    const local = LOOPBACK.includes(origin.hostname) && LOOPBACK.includes(host.hostname);
    // A proxy on the usual port may pass the request on under another Host.
    const proxied = allowedHosts.includes(origin.hostname) && origin.port === "";
    if (origin.host === host.host || (local && origin.port === host.port) || proxied) return next();
    throw refusal("Origin");
  };
}

const policy = (nonce: string) =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data: blob:",
    "font-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");

/** A route that sets one of these itself keeps its own. */
export const securityHeaders: MiddlewareHandler<Env> = async (c, next) => {
  const nonce = randomBytes(16).toString("base64");
  c.set("nonce", nonce);
  await next();
  const headers = {
    "content-security-policy": policy(nonce),
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "permissions-policy": "camera=(), microphone=(), geolocation=()",
    "cache-control": "no-store",
  };
  for (const [name, value] of Object.entries(headers)) {
    if (!c.res.headers.has(name)) c.res.headers.set(name, value);
  }
};

export function sizeLimit(maxSize: number): MiddlewareHandler {
  const limit = bodyLimit({
    maxSize,
    onError() {
      throw tooLarge(maxSize < 1e6 ? `${maxSize} bytes` : `${maxSize / 1e6} MB`);
    },
  });
  return (c, next) => {
    if (c.req.header("transfer-encoding")) {
      // Counting a body of unknown length copies the request, which Node's adapter only imitates.
      const { url, method, headers, body, signal } = c.req.raw;
      c.req.raw = new Request(url, { method, headers, body, signal, duplex: "half" });
    } else if (!c.req.header("content-length")) return next();
    return limit(c, next);
  };
}
