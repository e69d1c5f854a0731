import { signedIn } from "../api.js";

const tokenIn = (link: string) => new URLSearchParams(link.split("#")[1]).get("token");

/** Trades a token, or the link that holds one, for a cookie that scripts cannot read. */
export async function signIn(linkOrToken: string): Promise<boolean> {
  const response = await fetch("/api/session", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ token: tokenIn(linkOrToken) ?? linkOrToken.trim() }),
  });
  if (response.ok) signedIn.set(true);
  return response.ok;
}

/** Signs in by the address's token if it has one, or else by an earlier cookie. */
export async function resumeSession(): Promise<void> {
  const token = tokenIn(location.hash);
  if (token) history.replaceState(null, "", location.pathname + location.search);
  if (token && (await signIn(token))) return;
  signedIn.set((await fetch("/api/brains")).status !== 401);
}
