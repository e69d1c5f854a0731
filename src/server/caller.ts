import { type Context, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Acervo } from "../index.js";
import { HttpError } from "./failure.js";
import { jsonBody } from "./request-input.js";
import { derived, sameSecret } from "./token.js";

const SESSION_SECONDS = 30 * 24 * 3600;

/** `acervo` is the workspace, acting as whoever made the request. */
export type Env = { Variables: { acervo: Acervo; nonce: string } };

export interface Owner {
  acervo: Acervo;
  token: string;
}

/** Browsers share cookies between ports, so each workspace's has a name of its own. */
function cookieOf({ token }: Owner) {
  return { name: `acervo-${derived(token, "name").slice(0, 8)}`, value: derived(token, "session") };
}

const signedOut = () =>
  new HttpError(
    401,
    "not_permitted",
    "The request carries no valid token.",
    "Open the link that `acervo serve` printed, or send its token as `Authorization: Bearer`.",
  );

/** The one place that decides who is calling. */
export function callerOf(c: Context, owner: Owner): Acervo {
  const authorization = c.req.header("authorization");
  if (authorization !== undefined) {
    const [, token = ""] = /^Bearer +(\S+)$/i.exec(authorization) ?? [];
    if (sameSecret(token, owner.token)) return owner.acervo;
    throw signedOut();
  }
  const { name, value } = cookieOf(owner);
  // SameSite counts a page on another port as the same site, and its images send no Origin.
  const fromApp = ["same-origin", "none"].includes(c.req.header("sec-fetch-site") ?? "none");
  if (fromApp && sameSecret(getCookie(c, name) ?? "", value)) return owner.acervo;
  throw signedOut();
}

export function sessionRoutes(owner: Owner) {
  const { name, value } = cookieOf(owner);
  return new Hono<Env>()
    .post("/api/session", async (c) => {
      const { token } = await jsonBody(c);
      if (token === undefined) callerOf(c, owner);
      else if (typeof token !== "string" || !sameSecret(token, owner.token)) throw signedOut();
      setCookie(c, name, value, {
        httpOnly: true,
        sameSite: "Strict",
        path: "/api",
        maxAge: SESSION_SECONDS,
        secure: c.req.header("origin")?.startsWith("https:") ?? false,
      });
      return c.json({ signedIn: true });
    })
    .delete("/api/session", (c) => {
      deleteCookie(c, name, { path: "/api" });
      return c.json({ signedIn: false });
    });
}
