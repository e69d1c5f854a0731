import { createClient } from "../../../src/calls/http/client.js";
import { startServer } from "../../support/server.js";
import { join } from "./people.js";

/** A server with an owner, an admin called Ada, and the members Ana and Bo, each with a token. */
export async function team() {
  const server = await startServer({ env: { ACERVO_EMBEDDINGS: "off" } });
  const { url } = server;
  const using = (token) => Object.assign(createClient({ url, token }), { token });
  const tokenOf = async (person, input) => using((await person.tokens.create(input)).token);
  const member = async (name, role) => tokenOf(await join(server, name, role), {});
  const [ada, ana, bo] = [await member("Ada", "admin"), await member("Ana"), await member("Bo")];
  return { server, owner: using(server.token), ada, ana, bo, tokenOf };
}

/** The text of the reply to a message. */
export async function say(person, id, text) {
  let reply: unknown;
  for await (const event of person.chats.send(id, { text })) reply = event.reply;
  return reply;
}
