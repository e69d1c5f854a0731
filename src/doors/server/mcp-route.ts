import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Context } from "hono";
import * as z from "zod";
import { serverFactory } from "../mcp/server.js";
import type { Env } from "./caller.js";

const SESSION = "mcp-session-id";

const handshake = z.object({
  method: z.literal("initialize"),
  params: z.object({ clientInfo: z.object({ name: z.string().max(200) }) }),
});

const isName = (text: string) => text.length <= 200 && /[\p{L}\p{N}]/u.test(text);

/**
 * A client of the older protocol gives its name only in the handshake. It gets that name back as
 * its session's id, which it repeats with each request, so that no server has to remember it.
 */
export async function answerMcp(c: Context<Env>, warn: (message: string) => void) {
  const { acervo } = c.var;
  const remembered = Buffer.from(c.req.header(SESSION) ?? "", "base64url").toString();
  const name = c.req.query("agent") ?? (isName(remembered) ? remembered : undefined);
  const caller = acervo.agent === undefined && name !== undefined ? acervo.as(name) : acervo;
  const copy = c.req.raw.clone();
  const handler = createMcpHandler(serverFactory(caller, warn).createServer);
  const response = await handler.fetch(c.req.raw);
  if (!response.ok || c.req.method !== "POST") return response;
  const client = handshake.safeParse(await copy.json()).data?.params.clientInfo.name;
  if (client) response.headers.set(SESSION, Buffer.from(client).toString("base64url"));
  return response;
}
