import type { CallToolResult } from "@modelcontextprotocol/server";
import { loggedCall } from "../../calls/sdk/logged-call.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import type { Acervo } from "../../index.js";
import { argumentsIn } from "./arguments.js";
import { failure, quoted } from "./frame.js";
import { WordedFailure } from "./tool.js";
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
  try {
    const text = await loggedCall(agent, call.name, () => run(agent, call), warn);
    return { content: [{ type: "text", text }] };
  } catch (error) {
    const text = error instanceof WordedFailure ? error.message : failure(toAcervoError(error));
    return { content: [{ type: "text", text }], isError: true };
  }
}
