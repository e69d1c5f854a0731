import { createClient } from "../../../src/calls/http/client.js";

/** Trades a secret at the server. `cookie` is what a browser would send from then on. */
export async function signIn(url, body) {
  const reply = await fetch(`${url}/api/session`, { method: "POST", body: JSON.stringify(body) });
  return { status: reply.status, cookie: reply.headers.getSetCookie().at(-1)?.split(";")[0] };
}

/** A `fetch` that adds these headers. */
export const sending = (headers) => (address, init) =>
  fetch(address, { ...init, headers: { ...Object.fromEntries(init.headers), ...headers } });

/** A client that is signed in as a browser is. */
export const browser = (url, cookie) => createClient({ url, fetch: sending({ cookie }) });

/** Invites a person, and has them open the link. */
export async function join({ url, api }, name, role = "member") {
  const { invite } = await api.members.invite(name, { role });
  const { cookie } = await signIn(url, { invite });
  return Object.assign(browser(url, cookie), { cookie });
}

/** The status of a call that fails, and 200 for one that does not. */
export const statusOf = (call) =>
  call.then(
    () => 200,
    (error) => error.status,
  );

/** Calls an MCP tool over HTTP, and gives the status and the tool's result. */
export async function callTool(url, headers, name, args) {
  const reply = await fetch(`${url}/mcp?agent=chosen`, {
    method: "POST",
    headers: {
      ...headers,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name, arguments: args },
    }),
  });
  const { result } = JSON.parse(/\{.*\}/s.exec(await reply.text())[0]);
  return { status: reply.status, failed: result?.isError ?? false, text: result?.content[0].text };
}
