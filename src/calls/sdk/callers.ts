import type { Upload } from "../../admin/team/admit-upload.js";
import type { Session } from "../../core/access/session.js";
import { exchangeCalls } from "../catalogue/exchange.js";
import { methodsOf } from "../invoke.js";
import { type Acervo, acervoApi, sessionOf } from "./acervo.js";

// What a server needs in order to act for those who sign in. It is no part of the public SDK.

const signIn = () => import("../../admin/team/sign-in.js");

/** The workspace as the holder of a secret, and the account that their requests count against. */
export async function callerWith(server: Acervo, secret: string, kind: "token" | "browser") {
  const found = await (await signIn()).authenticate(sessionOf(server), secret, kind);
  return found && { acervo: acervoApi(found.session), account: found.account };
}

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
  const session: Session = { ...sessionOf(caller), transfer: true };
  return session.member ? acervoApi(session) : caller;
}

export const exchangeOf = (caller: Acervo) => methodsOf(sessionOf(caller), exchangeCalls);

export const admitUpload = async (caller: Acervo, upload: Upload) =>
  (await import("../../admin/team/admit-upload.js")).admitUpload(sessionOf(caller), upload);

export const visibleChangesOf = async (caller: Acervo) =>
  (await import("../../admin/team/visible-changes.js")).visibleChanges(sessionOf(caller));

/** Requests a minute for each token, or 0 for any number. */
export const rateLimitOf = async (server: Acervo) =>
  (await sessionOf(server).workspace.settings()).tokens.rateLimit;

export { isCallOf, isOwnersCall, namesAnothersFile } from "../../core/access/current-caller.js";
