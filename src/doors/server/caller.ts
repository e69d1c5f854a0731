import type { Context } from "hono";
import { getCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import { decoded, readLimits } from "../../calls/http/limit-headers.js";
import { readTimeZone, TIME_ZONE } from "../../calls/http/time-zone-header.js";
import { callerWith, forRequest, rateLimitOf, userOf } from "../../calls/sdk/callers.js";
import type { Acervo } from "../../index.js";
import { decodeText } from "../../text/decode.js";
import { HttpError } from "./failure.js";
import type { LiveEvents } from "./live-events.js";
import { RateLimit } from "./rate-limit.js";
import { derived, sameSecret } from "./token.js";

export const MEMBER_COOKIE = "acervo-member-";

export type Env = {
  Variables: {
    /** The workspace, acting as whoever made the request. */
    acervo: Acervo;
    /** Throws once the request's token has ended. A stream outlives the first check. */
    checkCaller(): Promise<unknown>;
    nonce: string;
  };
};

export interface Owner {
  acervo: Acervo;
  token: string;
}

interface Caller {
  acervo: Acervo;
  /** Absent for the server's own token, which has no rate limit. */
  account?: string;
  cookie?: { name: string; value: string };
}

/** Browsers share cookies between ports, so each workspace's has a name of its own. */
export function ownerCookie({ token }: Owner) {
  return { name: `acervo-${derived(token, "name").slice(0, 8)}`, value: derived(token, "session") };
}

export const signedOut = () =>
  new HttpError(
    401,
    "not_permitted",
    "The request carries no valid token. It may have expired, or been used up or revoked.",
    "Open a sign-in link, such as the one that the server printed, or send a token as `Authorization: Bearer`.",
  );

export async function browserOf(c: Context, owner: Owner): Promise<Caller | undefined> {
  // SameSite counts a page on another port as the same site, and its images send no Origin.
  if (!["same-origin", "none"].includes(c.req.header("sec-fetch-site") ?? "none")) return undefined;
  const own = ownerCookie(owner);
  if (sameSecret(getCookie(c, own.name) ?? "", own.value)) return { acervo: owner.acervo };
  for (const [name, value] of Object.entries(getCookie(c))) {
    const found =
      name.startsWith(MEMBER_COOKIE) && (await callerWith(owner.acervo, value, "browser"));
    if (found) return { ...found, cookie: { name, value } };
  }
  return undefined;
}

export function bearerToken(c: Context): string | undefined {
  const authorization = c.req.header("authorization");
  return authorization === undefined
    ? undefined
    : (/^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? "");
}

function namedUser(c: Context): string | undefined {
  const user = c.req.header("acervo-user");
  // A header's bytes arrive as Latin-1, and clients send a raw "é" in either that or UTF-8.
  return user === undefined ? undefined : decoded(decodeText(Buffer.from(user, "latin1")));
}

/** The one place that decides who is calling. */
async function callerOf(c: Context, owner: Owner): Promise<Caller> {
  const token = bearerToken(c);
  const user = namedUser(c);
  const isOwners = token !== undefined && sameSecret(token, owner.token);
  const caller = isOwners
    ? { acervo: owner.acervo }
    : await (token === undefined
        ? browserOf(c, owner)
        : callerWith(owner.acervo, token, "token", user));
  if (!caller) throw signedOut();
  // Neither the server's own token nor a browser may name a user.
  if (isOwners || token === undefined) userOf({}, user);
  return caller;
}

/** Counts a request against its caller's rate limit. */
export function requestCounter(owner: Owner) {
  const rateLimit = new RateLimit();
  return async (account: string | undefined) => {
    if (account !== undefined) rateLimit.spend(account, await rateLimitOf(owner.acervo));
  };
}

export type CountRequest = ReturnType<typeof requestCounter>;

export function requireCaller(owner: Owner, count: CountRequest, events: LiveEvents) {
  return createMiddleware<Env>(async (c, next) => {
    const { acervo, account } = await callerOf(c, owner);
    await count(account);
    const limits = readLimits((name) => c.req.header(name));
    const timeZone = readTimeZone(c.req.header(TIME_ZONE));
    c.set("acervo", forRequest(acervo, { limits, timeZone }, events));
    c.set("checkCaller", () => callerOf(c, owner));
    await next();
  });
}
