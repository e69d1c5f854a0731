import { type Context, Hono } from "hono";
import { deleteCookie, setCookie } from "hono/cookie";
import { browsersOf, callerWith } from "../../calls/sdk/callers.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import {
  bearerToken,
  browserOf,
  type CountRequest,
  type Env,
  MEMBER_COOKIE,
  type Owner,
  ownerCookie,
  signedOut,
} from "./caller.js";
import { jsonBody } from "./request-input.js";
import { derived, sameSecret } from "./token.js";

const PATH = "/api";

const alreadySignedIn = (invitee: string) =>
  new AcervoError(
    "conflict",
    `This browser is already signed in, so the invitation for ${invitee} was not used.`,
    "Send the link on to them. To sign in with it here, sign out first or add `replace: true`.",
  );

function keep(c: Context, { name, value }: { name: string; value: string }): void {
  setCookie(c, name, value, {
    httpOnly: true,
    sameSite: "Strict",
    path: PATH,
    maxAge: limits.signInSeconds,
    secure: c.req.header("origin")?.startsWith("https:") ?? false,
  });
}

/** Signing a browser in, with the server's token, another token or an invitation, and out. */
export function sessionRoutes(owner: Owner, count: CountRequest) {
  const browsers = browsersOf(owner.acervo);
  const own = ownerCookie(owner);

  async function cookieFor(secret: unknown) {
    if (typeof secret !== "string") throw signedOut();
    if (sameSecret(secret, owner.token)) return own;
    await count((await callerWith(owner.acervo, secret, "token"))?.account);
    const value = await browsers.open(secret);
    if (value === undefined) throw signedOut();
    return { name: MEMBER_COOKIE + derived(value, "name").slice(0, 8), value };
  }

  async function signOut(c: Context): Promise<void> {
    const caller = await browserOf(c, owner);
    if (caller?.cookie) await browsers.close(caller.cookie.value);
    deleteCookie(c, (caller?.cookie ?? own).name, { path: PATH });
  }

  return new Hono<Env>()
    .post("/api/session", async (c) => {
      const body = await jsonBody(c);
      const secret = body.invite ?? body.token ?? bearerToken(c);
      const current = await browserOf(c, owner);
      // Switching would use up a link that is often someone else's, and end the present sign-in.
      const invitee =
        current && typeof secret === "string" ? await browsers.invitee(secret) : undefined;
      if (body.preview === true) return c.json({ signedIn: current !== undefined, invitee });
      if (invitee !== undefined && body.replace !== true) throw alreadySignedIn(invitee);
      if (secret === undefined) {
        if (!current) throw signedOut();
        if (current.cookie) await browsers.renew(current.cookie.value);
        keep(c, current.cookie ?? own);
      } else {
        const cookie = await cookieFor(secret);
        if (current && (current.cookie ?? own) !== cookie) await signOut(c);
        keep(c, cookie);
      }
      return c.json({ signedIn: true });
    })
    .delete("/api/session", async (c) => {
      await signOut(c);
      return c.json({ signedIn: false });
    });
}
