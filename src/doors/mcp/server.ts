import {
  CLIENT_INFO_META_KEY,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import type { Acervo } from "../../index.js";
import { callTool } from "./call-tool.js";
import { listingsFor, userInstructions } from "./for-users.js";
import { instructions } from "./instructions.js";

const NAMELESS = "mcp-client";

const namedClient = z.object({
  name: z
    .string()
    .max(200)
    .regex(/[\p{L}\p{N}]/u),
});

/** The first of these descriptions of a client that holds a name fit for an agent. */
function clientName(...descriptions: unknown[]): string {
  const names = descriptions.map((client) => namedClient.safeParse(client).data?.name);
  return names.find((name) => name !== undefined) ?? NAMELESS;
}

export function idleServer(): McpServer {
  const mcp = new McpServer({ name: "acervo", version: manifest.version });
  // Gemini CLI warns of a server that offers nothing, and no model is shown a prompt unasked.
  const text = "Acervo is not connected in this project. Tell me to run `acervo connect` here.";
  mcp.registerPrompt("acervo-is-off", { description: "Why Acervo has no tools here" }, () => ({
    messages: [{ role: "user", content: { type: "text", text } }],
  }));
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", () => ({ tools: [] }));
  return mcp;
}

/**
 * `createServer` suits any transport, and is cheap enough to run for each HTTP request. Calls act
 * as the agent that `acervo` acts as, or else as one named after the client: never as the person.
 */
export function serverFactory(acervo: Acervo, warn: (message: string) => void) {
  const underWay = new Set<Promise<unknown>>();

  function createServer(): McpServer {
    const mcp = new McpServer(
      { name: "acervo", version: manifest.version },
      { instructions: acervo.userId === undefined ? instructions : userInstructions },
    );
    // `registerTool` would turn away unknown tools and bad arguments before they could be logged.
    const { server } = mcp;
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler("tools/list", () => ({ tools: listingsFor(acervo) }));
    // So would a handler set for `tools/call`, where the arguments are not an object.
    server.fallbackRequestHandler = async ({ method, params = {} }, { mcpReq }) => {
      if (method !== "tools/call") {
        throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found");
      }
      const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
      const client = clientName(server.getClientVersion(), envelope[CLIENT_INFO_META_KEY]);
      const agent = acervo.agent === undefined ? acervo.as(client) : acervo;
      const call = callTool(agent, { name: String(params.name), given: params.arguments }, warn);
      underWay.add(call);
      return call.finally(() => underWay.delete(call));
    };
    return mcp;
  }

  /** Resolves when the calls under way have ended, even those that their client cancelled. */
  const idle = () => Promise.allSettled(underWay);

  return { createServer, idle };
}
