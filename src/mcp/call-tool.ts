import type { CallToolResult } from "@modelcontextprotocol/server";
import { AcervoError, toAcervoError } from "../errors.js";
import type { Acervo } from "../index.js";
import { argumentsIn } from "./arguments.js";
import { failure, quoted } from "./frame.js";
import { tools } from "./tools/index.js";

interface Call {
  name: string;
  given: unknown;
}

function run(agent: Acervo, call: Call) {
  const tool = tools.find(({ listing }) => listing.name === call.name);
  if (tool) return tool.call(agent, argumentsIn(call.given));
  throw new AcervoError(
    "not_found",
    `There is no tool called ${quoted(call.name)}.`,
    `Use one of ${tools.map(({ listing }) => listing.name).join(", ")}.`,
  );
}

/** Runs one call as the agent and logs it. A failure comes back as a result, never as a throw. */
export async function callTool(
  agent: Acervo,
  call: Call,
  warn: (message: string) => void,
): Promise<CallToolResult> {
  const started = performance.now();
  let text: string;
  let outcome = "ok";
  try {
    const reply = await run(agent, call);
    text = reply.text;
    outcome = reply.failed ?? outcome;
  } catch (thrown) {
    const error = toAcervoError(thrown);
    text = failure(error);
    outcome = error.code;
  }
  const ms = Math.round(performance.now() - started);
  try {
    await agent.agents.record({ tool: call.name, outcome, ms });
  } catch (error) {
    // The call has had its effect, so its answer must still reach the client.
    warn(`A call could not be logged: ${toAcervoError(error).message}`);
  }
  return { content: [{ type: "text", text }], ...(outcome !== "ok" && { isError: true }) };
}
