import type { Upload } from "../../admin/team/admit-upload.js";
import { type Actor, agentName } from "../../core/access/actor.js";
import { actorFor, hasEndUsers } from "../../core/access/end-user.js";
import { notForUsers } from "../../core/access/rights.js";
import { Session } from "../../core/access/session.js";
import type { Listener } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { exchangeCalls } from "../catalogue/exchange.js";
import type { RequestLimits } from "../http/limit-headers.js";
import { methodsOf } from "../invoke.js";
import { type Acervo, acervoApi, sessionOf } from "./acervo.js";

// What a server needs in order to act for those who sign in. It is no part of the public SDK.

const signIn = () => import("../../admin/team/sign-in.js");

/** The end user that a token acts for, given the one that its request names. */
export function userOf(
  { userId, allUsers }: { userId?: string | undefined; allUsers?: boolean | undefined },
  named: string | undefined,
): string | undefined {
  if (allUsers && named === undefined) {
    const message = "This token acts only for an application's users, and the request names none.";
    throw new AcervoError("not_permitted", message, "Send the user's id as Acervo-User.");
  }
  if (allUsers || named === undefined || named === userId) return userId ?? named;
  throw new AcervoError("not_permitted", "This token cannot choose a user with Acervo-User.", {
    step: "command",
    subject: "tokens create --all-users",
    advice: "Leave the header out, or ask the owner for a token for all users.",
  });
}

/** The workspace as the holder of a secret, and the account that their requests count against. */
export async function callerWith(
  server: Acervo,
  secret: string,
  kind: "token" | "browser",
  user?: string,
) {
  const { workspace, brain, actor: own } = sessionOf(server);
  const found = await (await signIn()).authenticate(workspace, secret, kind);
  if (!found) return undefined;
  const holder = { ...found.actor, agent: found.actor.agent ?? own.agent };
  const id = userOf(found, user);
  const actor = id === undefined ? holder : actorFor(id, holder);
  const fields = { actor, brain: id === undefined ? brain : undefined };
  const session = new Session(workspace.reportingTo(actor.person.handle, {}), fields);
  // One busy user must not use up the requests of all.
  const account = id === undefined ? found.account : `${found.account} ${actor.person.handle}`;
  return { acervo: acervoApi(session), account };
}

/** The caller, with the limits that its request asks for. An agent's token stays that agent's. */
function limited(session: Session, { agent: asked, brains, home }: RequestLimits): Session {
  const { actor } = session;
  const agent = actor.agent ?? (asked === undefined ? undefined : agentName(asked));
  if ((brains ?? home) && agent === undefined) {
    const message = "Acervo-Brains and Acervo-Home narrow an agent, and this request names none.";
    throw new AcervoError("invalid_input", message, "Send Acervo-Agent with it.");
  }
  const openedOn = actor.limits.openedOn ?? home;
  return session.as({ agent, limits: { confinedTo: brains, openedOn, noRemotes: true } });
}

/** The caller for one request. One who signed in has a listener of their own, and not the owner's. */
export function forRequest(
  caller: Acervo,
  { limits, timeZone }: { limits: RequestLimits | undefined; timeZone: string | undefined },
  events: { listenerFor(actor: Actor): Listener },
): Acervo {
  const session = limits ? limited(sessionOf(caller), limits) : sessionOf(caller);
  const { workspace, actor, handle } = session;
  const own = actor.signedIn ? workspace.reportingTo(handle, events.listenerFor(actor)) : workspace;
  return acervoApi(new Session(own, { ...session, timeZone }));
}

/** Whether a client that follows events as `listener` is told how a call of `caller` goes. */
export const hears = (listener: Actor, caller: Actor) =>
  listener.person.handle === caller.person.handle &&
  (!listener.limits.brains || String(listener.limits.brains) === String(caller.limits.brains)) &&
  (listener.agent === undefined || listener.agent === caller.agent);

export function browsersOf(server: Acervo) {
  const { workspace } = sessionOf(server);
  return {
    invitee: async (secret: string) => (await signIn()).inviteeOf(workspace, secret),
    open: async (secret: string) => (await signIn()).openBrowser(workspace, secret),
    renew: async (secret: string) => (await signIn()).renewBrowser(workspace, secret),
    close: async (secret: string) => (await signIn()).closeBrowser(workspace, secret),
  };
}

/** The same caller, for a call whose path is a temporary one that the server chose. */
export function transferring(caller: Acervo): Acervo {
  const session = sessionOf(caller);
  return session.actor.signedIn ? acervoApi(session.with({ purpose: "transfer" })) : caller;
}

export const exchangeOf = (caller: Acervo) =>
  methodsOf(sessionOf(caller), { exchange: exchangeCalls }).exchange;

export const admitUpload = async (caller: Acervo, upload: Upload) =>
  (await import("../../admin/team/admit-upload.js")).admitUpload(sessionOf(caller), upload);

/** Whether some writes are none of the caller's business. An end user follows no events. */
export async function isAmongOthers(caller: Acervo): Promise<boolean> {
  const session = sessionOf(caller);
  if (session.actor.endUser) throw notForUsers("The stream of events");
  return (
    session.agent !== undefined || (await caller.members.list()).total > 1 || hasEndUsers(session)
  );
}

export const visibleChangesOf = async (caller: Acervo) =>
  (await import("../../admin/team/visible-changes.js")).visibleChanges(sessionOf(caller));

/** Requests a minute for each token, or 0 for any number. */
export const rateLimitOf = async (server: Acervo) =>
  (await sessionOf(server).workspace.settings()).tokens.rateLimit;

export { type Actor, OWNER } from "../../core/access/actor.js";
export { namesAnothersFile } from "../../core/access/brain-owner.js";
