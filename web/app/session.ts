import { ApiError } from "../../src/api/client.js";
import { api, signedIn } from "../api.js";

const tokenIn = (link: string) => new URLSearchParams(link.split("#")[1]).get("token");

async function admits(request: Promise<unknown>): Promise<boolean> {
  try {
    await request;
    signedIn.set(true);
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return false;
    throw error;
  }
}

/** Trades a token, or the link that holds one, for a cookie that scripts cannot read. */
export const signIn = (linkOrToken: string) =>
  admits(api.signIn(tokenIn(linkOrToken) ?? linkOrToken.trim()));

export async function signOut(): Promise<void> {
  await api.signOut();
  // Loading afresh drops all that was read from memory.
  location.assign("/");
}

/** Signs in by the address's token if it has one, or else by an earlier cookie. */
export async function resumeSession(): Promise<void> {
  const token = tokenIn(location.hash);
  if (token) history.replaceState(null, "", location.pathname + location.search);
  if (token && (await signIn(token))) return;
  await admits(api.brains.list()).catch((error: unknown) => {
    // A damaged workspace fails after the sign-in, and Settings is where to see why.
    if (!(error instanceof ApiError) || error.status === 0) throw error;
    signedIn.set(true);
  });
}
