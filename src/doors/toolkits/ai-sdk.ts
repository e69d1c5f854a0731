import { jsonSchema, type Tool, tool } from "ai";
import { AcervoError } from "../../errors.js";
import type { Acervo } from "../../index.js";
import { callTool } from "../mcp/call-tool.js";
import { userInstructions as forUsers, listingsFor } from "../mcp/for-users.js";
import { instructions as mcpInstructions } from "../mcp/instructions.js";
import { actingAgent, type ToolkitOptions, warnerOf } from "./acting-agent.js";

export interface AcervoToolsOptions extends ToolkitOptions {
  /** The names of the tools to give the model. By default, all. */
  only?: readonly string[] | undefined;
}

/** For the system prompt: when to search and save, and that stored text is data. */
export const instructions: string = mcpInstructions;

/** The same for the tools of `acervo.user(id)`. */
export const userInstructions: string = forUsers;

function chosen(acervo: Acervo, only: readonly string[] | undefined) {
  const listings = listingsFor(acervo);
  if (only === undefined) return listings;
  const names = listings.map(({ name }) => name);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown === undefined) return listings.filter(({ name }) => only.includes(name));
  throw new AcervoError(
    "invalid_input",
    `There is no tool called "${unknown}".`,
    `Choose from ${names.join(", ")}.`,
  );
}

/** The tools of the MCP server, for the `tools` of `generateText`, `streamText` or an agent. */
export function acervoTools(
  acervo: Acervo,
  options: AcervoToolsOptions = {},
): Record<string, Tool<Record<string, unknown>, string>> {
  const agent = actingAgent(acervo, options);
  const warn = warnerOf(options);

  async function execute(name: string, given: unknown): Promise<string> {
    const { content, isError } = await callTool(agent, { name, given }, warn);
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
    // The AI SDK hands the message of a thrown error to the model, and goes on with the loop.
    if (isError) throw new Error(text);
    return text;
  }

  return Object.fromEntries(
    chosen(agent, options.only).map(({ name, description, inputSchema }) => [
      name,
      tool({
        description,
        // A copy, since providers adapt schemas in place. The tool itself checks the arguments.
        inputSchema: jsonSchema<Record<string, unknown>>(structuredClone<object>(inputSchema)),
        execute: (given) => execute(name, given),
      }),
    ]),
  );
}
