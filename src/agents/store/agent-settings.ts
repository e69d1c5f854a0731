import * as z from "zod";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { agentMemoryIsOn, readSwitches, switchesPath } from "../../core/access/switches.js";
import { lineField, listField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { editMarkdown } from "../../text/yaml/front-matter.js";
import { writeStore } from "./store.js";

export interface AgentSettings {
  /** Absent for the settings of all agents. */
  agent?: string;
  /** Whether memory is on. For one agent, that takes its own switch and the one for all. */
  memory: boolean;
  memoryForAll: boolean;
  reviewers?: string[];
}

const input = z.strictObject({
  agent: lineField().optional(),
  memory: z.boolean().optional(),
  /** Replaces the list. */
  reviewers: listField(lineField()).optional(),
});

export type AgentSettingsInput = z.input<typeof input>;

/** Edits the file as front matter, which keeps its comments and its other keys. */
function edited(yaml: string, changes: Record<string, unknown>): string {
  const source = yaml.replace(/^---\n/, "").replace(/([^\n])$/, "$1\n");
  const spelled = Object.entries(changes).map(([key, value]) => [
    new RegExp(`^${key}(?=\\s*:)`, "im").exec(source)?.[0] ?? key,
    value,
  ]);
  return editMarkdown(`---\n${source}---\n`, Object.fromEntries(spelled)).slice(4, -4);
}

function change(session: Session, agent: string | undefined, changes: Record<string, unknown>) {
  const { device } = session.workspace;
  const path = switchesPath(agent);
  return writeStore(session, async ({ save }) =>
    save(await device.textChange(path, edited(await device.readText(path), changes))),
  );
}

/** Gives or ends an agent's trust in every project's own brain. */
export async function trustInProjects(session: Session, agent: string, isTrusted: boolean) {
  const { trusted } = await readSwitches(session.workspace);
  if (trusted.includes(agent) === isTrusted) return;
  const others = trusted.filter((other) => other !== agent);
  await change(session, undefined, { trusted: isTrusted ? [...others, agent] : others });
}

export const agentSettings = operation({
  input,
  access: { onlyPeople: "writeStores", to: "see or change agents' settings" },
  async run(session, { memory, ...given }): Promise<AgentSettings> {
    const workspace = session.workspace.device;
    const agent = given.agent && agentName(given.agent);
    const reviewers = given.reviewers && [...new Set(given.reviewers.map(agentName))];
    if (reviewers && (!agent || reviewers.includes(agent))) {
      throw new AcervoError(
        "invalid_input",
        "A reviewer is named for one agent, and must be another.",
        {
          step: "command",
          subject: "agents settings coder --reviewer checker",
          advice: "Name another agent as the reviewer.",
        },
      );
    }
    const changes = {
      ...(memory !== undefined && { memory: memory ? "on" : "off" }),
      ...(reviewers && { reviewers }),
    };
    if (Object.keys(changes).length > 0) await change(session, agent, changes);
    const memoryForAll = (await readSwitches(workspace)).memory;
    if (!agent) return { memory: memoryForAll, memoryForAll };
    const own = await readSwitches(workspace, agent);
    const isOn = await agentMemoryIsOn(workspace, agent);
    return { agent, memory: isOn, memoryForAll, reviewers: own.reviewers };
  },
});
