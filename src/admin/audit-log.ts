import * as z from "zod";
import { type Page, pageFields } from "../content/records/list.js";
import { agentName } from "../core/access/actor.js";
import { operation } from "../core/access/operation.js";
import type { Session } from "../core/access/session.js";
import { lineField, parseInput } from "../core/workspace/input.js";
import { AcervoError, toAcervoError } from "../errors.js";
import { redact } from "../text/secrets/secrets.js";

const NAME_LENGTH = 64;

/** One call by an agent. Its arguments are never kept. */
export interface AgentCall {
  agent: string;
  tool: string;
  /** "ok", or an error's code. */
  outcome: string;
  at: string;
  ms: number;
}

// A client chooses the tool's name. It is cut after redaction, which could miss half a secret.
const nameField = z.string().overwrite((text) =>
  redact(text.slice(0, 4096))
    .text.slice(0, NAME_LENGTH)
    .replace(/[\p{C}\u2028\u2029]/gu, "\uFFFD"),
);

const callInput = z.strictObject({ tool: nameField, outcome: nameField, ms: z.number().min(0) });

type AgentCallInput = z.input<typeof callInput>;

/** Not an operation, since a call must be logged even when the index or settings are broken. */
export async function recordCall({ workspace, agent }: Session, raw: AgentCallInput) {
  if (agent === undefined) {
    const hint = "Open the workspace as an agent.";
    throw new AcervoError("invalid_input", "Only an agent's calls are logged.", hint);
  }
  const { tool, outcome, ms } = parseInput(callInput, raw);
  const at = new Date().toISOString();
  const call: AgentCall = { agent, tool, outcome, at, ms: Math.round(ms) };
  await workspace.engine.calls
    .append([JSON.stringify(call)])
    .catch((error: unknown) => Promise.reject(toAcervoError(error)));
}

/** Undefined for a line that a crash tore. */
function readCall(line: string): AgentCall | undefined {
  try {
    const { agent, tool, outcome, at, ms } = JSON.parse(line.trim());
    const whole = [agent, tool, outcome, at].every((text) => typeof text === "string");
    return whole && typeof ms === "number" ? { agent, tool, outcome, at, ms } : undefined;
  } catch {
    return undefined;
  }
}

const logInput = z.strictObject({
  agent: lineField().optional(),
  limit: pageFields.limit,
  // It counts from the oldest entry, so calls made in between neither skip nor repeat any.
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, "is not one that the log returned")
    .optional(),
});

export const listCalls = operation({
  input: logInput,
  access: { onlyPeople: "oversee", to: "read the log of agents' calls" },
  async run({ workspace }, { agent, limit, cursor }): Promise<Page<AgentCall>> {
    const wanted = agent === undefined ? undefined : agentName(agent);
    const end = Number(cursor ?? Number.POSITIVE_INFINITY);
    let latest: AgentCall[] = [];
    let total = 0;
    for await (const line of workspace.engine.calls.lines()) {
      const call = readCall(line);
      if (!call || (wanted !== undefined && call.agent !== wanted)) continue;
      if (total++ < end) latest.push(call);
      if (latest.length >= 2 * limit) latest = latest.slice(-limit);
    }
    const items = latest.slice(-limit).reverse();
    const older = Math.min(total, end) - items.length;
    return { items, total, ...(older > 0 && { cursor: String(older) }) };
  },
});
