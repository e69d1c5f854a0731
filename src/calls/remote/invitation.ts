import { hostname } from "node:os";
import { AcervoError } from "../../errors.js";
import { localCalls } from "../catalogue/local.js";
import { clientFor } from "../http/client-for.js";
import { ApiError } from "../http/transport.js";
import { connect, deadlineFor } from "./connection.js";

/** Signs in as a browser would, makes a token for this device, and signs out again. */
export async function redeem(server: { name: string; url: string }, invitation: string) {
  const { fetch: fetcher = fetch } = connect(server, { deadline: deadlineFor("adding") }).options;
  let cookie = "";
  const api = clientFor(
    {
      url: server.url,
      async fetch(address, init) {
        const headers = new Headers(init?.headers);
        if (cookie) headers.set("cookie", cookie);
        const response = await fetcher(address, { ...init, headers });
        cookie ||= response.headers
          .getSetCookie()
          .map((one) => one.split(";")[0])
          .join("; ");
        return response;
      },
    },
    localCalls,
  );
  await api.signIn(invitation).catch((error: unknown) => {
    if (!(error instanceof ApiError) || error.status !== 401) throw error;
    const hint =
      "A link works once. If you have signed in elsewhere, make another there with New sign-in link.";
    throw new AcervoError("not_permitted", "This link has been used, or has expired.", hint);
  });
  const { token } = await api.tokens.create({ label: hostname().slice(0, 60) });
  // The link is used up, so no failure may lose the token. A sign-in that is left ends by itself.
  await Promise.allSettled([api.signOut()]);
  return token;
}
