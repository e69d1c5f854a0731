import { createClient } from "../../src/api/client.js";
import { startServer } from "../support/server.js";

/** A server with an owner, an admin called Ada, and the members Ana and Bo, each with a token. */
export async function team() {
  const server = await startServer({ env: { ACERVO_EMBEDDINGS: "off" } });
  const { url } = server;
  const using = (token) => Object.assign(createClient({ url, token }), { token });
  async function join(name, role) {
    const { invite } = await server.api.members.invite(name, { role });
    const headers = { "content-type": "application/json" };
    const body = JSON.stringify({ invite });
    const reply = await fetch(`${url}/api/session`, { method: "POST", headers, body });
    const cookie = reply.headers.getSetCookie()[0].split(";")[0];
    const init = { method: "POST", headers: { ...headers, cookie, origin: url }, body: "{}" };
    return using((await (await fetch(`${url}/api/tokens`, init)).json()).token);
  }
  const ada = await join("Ada", "admin");
  const [ana, bo] = [await join("Ana", "member"), await join("Bo", "member")];
  const tokenOf = async (person, input) => using((await person.tokens.create(input)).token);
  return { server, owner: using(server.token), ada, ana, bo, tokenOf };
}

/** The text of the reply to a message. */
export async function say(person, id, text) {
  let reply: unknown;
  for await (const event of person.chats.send(id, { text })) reply = event.reply;
  return reply;
}
