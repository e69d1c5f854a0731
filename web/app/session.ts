import { ApiError } from "../../src/calls/http/client.js";
import { send } from "../../src/calls/http/transport.js";
import { api, signedIn } from "../api.js";
import { caller } from "../me.js";
import { createStore } from "../store.js";
import { clearDrafts } from "../unsaved.js";

/** The address held an invitation that was used before, or has expired. */
export const spentInvitation = createStore(false);

/** The address held an invitation, which is not used without asking since someone is signed in. */
export const heldInvitation = createStore<{ secret: string; invitee: string } | undefined>(
  undefined,
);

const postSession = (body: Record<string, unknown>) =>
  send({ url: location.origin }, "POST", "/api/session", { body }) as Promise<{ invitee?: string }>;

function secretIn(link: string) {
  const fields = new URLSearchParams(link.trim().split("#")[1]);
  return { secret: fields.get("invite") ?? fields.get("token"), invites: fields.has("invite") };
}

async function admits(request: Promise<unknown>): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return false;
    throw error;
  }
}

async function enter(): Promise<void> {
  const admitted = await admits(api.me().then(caller.set)).catch((error: unknown) => {
    // A damaged workspace fails after the sign-in, and Settings is where to see why.
    if (!(error instanceof ApiError) || error.status === 0) throw error;
    return true;
  });
  signedIn.set(admitted);
}

/** Trades a token, or the link that holds one, for a cookie that scripts cannot read. */
export async function signIn(linkOrToken: string): Promise<boolean> {
  if (!(await admits(api.signIn(secretIn(linkOrToken).secret ?? linkOrToken.trim())))) return false;
  // What this page read for the last person must not be shown to the next.
  if (caller.get().name) location.reload();
  else await enter();
  return true;
}

export async function acceptInvitation(invite: string): Promise<void> {
  if (await admits(postSession({ invite, replace: true }))) return location.reload();
  spentInvitation.set(true);
  heldInvitation.set(undefined);
}

export async function signOut(): Promise<void> {
  await api.signOut();
  clearDrafts();
  // Loading afresh drops all that was read from memory.
  location.assign("/");
}

/** Signs in by the address's link if it has one, or else by an earlier cookie. */
export async function resumeSession(): Promise<void> {
  const { secret, invites } = secretIn(location.hash);
  spentInvitation.set(false);
  if (secret) history.replaceState(null, "", location.pathname + location.search);
  const { invitee } = secret ? await postSession({ invite: secret, preview: true }) : {};
  heldInvitation.set(secret && invitee ? { secret, invitee } : undefined);
  if (invitee) return enter();
  if (secret && (await signIn(secret))) return;
  spentInvitation.set(invites);
  await enter();
}
