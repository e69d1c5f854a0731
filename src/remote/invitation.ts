import { hostname } from "node:os";
import { createClient } from "../api/client.js";
import { connect } from "./connection.js";

/** Signs in as a browser would, makes a token for this device, and signs out again. */
export async function redeem(server: { name: string; url: string }, invitation: string) {
  const { fetch: fetcher = fetch } = connect(server, {
    deadline: AbortSignal.timeout(30_000),
  }).options;
  let cookie = "";
  const api = createClient({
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
  });
  await api.signIn(invitation);
  const { token } = await api.tokens.create({ label: hostname().slice(0, 60) });
  await api.signOut();
  return token;
}
