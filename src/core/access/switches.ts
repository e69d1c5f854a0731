import { join } from "node:path";
import { AcervoError } from "../../errors.js";
import { AGENTS_ROOT } from "../../storage/layout.js";
import { meansOff } from "../workspace/setting-keys.js";
import type { Workspace } from "../workspace/workspace.js";
import { readYamlFile } from "../workspace/yaml-file.js";
import { agentName } from "./actor.js";

interface Switches {
  memory: boolean;
  reviewers: string[];
  /** In the settings of all agents: those that are trusted in every project's own brain. */
  trusted: string[];
}

/** The settings of one agent, or those of all. No agent's name has a dot, so none can clash. */
export const switchesPath = (agent?: string) =>
  [AGENTS_ROOT, agent, "settings.yaml"].filter(Boolean).join("/");

export function readSwitches({ device }: Workspace, agent?: string): Promise<Switches> {
  const path = switchesPath(agent);
  return device.readParsed(path, async (text) => {
    const file = join(device.dir, path);
    const entries = Object.entries(await readYamlFile(text, file));
    const given = (key: string) => entries.find(([name]) => name.toLowerCase() === key)?.[1];
    const memory = String(given("memory") ?? "").trim() || "on";
    if (!meansOff(memory) && !/^(on|true|yes|1)$/i.test(memory)) {
      const hint = "Mend that line in an editor.";
      throw new AcervoError("configuration", `\`memory\` in ${file} must be on or off.`, hint);
    }
    const agents = (key: string) =>
      [given(key) ?? []]
        .flat()
        .flatMap((entry) => String(entry).split(","))
        .filter((name) => /[\p{L}\p{N}]/u.test(name))
        .map((name) => agentName(name.trim()));
    return {
      memory: !meansOff(memory),
      reviewers: agents("reviewers"),
      trusted: agents("trusted"),
    };
  });
}

export async function agentMemoryIsOn(workspace: Workspace, agent: string): Promise<boolean> {
  return (await readSwitches(workspace)).memory && (await readSwitches(workspace, agent)).memory;
}
