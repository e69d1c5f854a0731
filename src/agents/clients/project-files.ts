import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isWithin, realPath } from "../../core/workspace/paths.js";
import { ClientFile } from "./client-file.js";
import { type ClientName, clients } from "./clients.js";
import { valueAt } from "./config-format.js";
import type { FilePlan } from "./file-plan.js";
import { removeHooks } from "./hook-entries.js";
import { argvOf, namesAcervo, optionIn, SERVER_NAME } from "./launch.js";
import { isOwnSkill, skillPath, skillText } from "./places.js";

// Entries in a project's own files hold one machine's paths, and would run beside the user's.

const FILES: Record<ClientName, { server?: string[]; hooks?: string }> = {
  "claude-code": { server: [".mcp.json"], hooks: ".claude/settings.json" },
  codex: { server: [".codex/config.toml"], hooks: ".codex/hooks.json" },
  opencode: { server: ["opencode.jsonc", "opencode.json"] },
  gemini: { server: [".gemini/settings.json"], hooks: ".gemini/settings.json" },
  cursor: { server: [".cursor/mcp.json"] },
  vscode: { server: [".vscode/mcp.json"] },
  "claude-desktop": {},
};

/** A cloned repository's link must not steer a write to some other file of the user's. */
const mentions = (project: string, path: string) =>
  existsSync(path) &&
  statSync(path).isFile() &&
  isWithin(project, realPath(path)) &&
  readFileSync(path, "latin1").replaceAll("\0", "").includes("acervo.cjs");

/** The server that `connect` once wrote into the project. One that a person wrote has no such path. */
export function entryInProject(name: ClientName, project: string) {
  return (FILES[name].server ?? [])
    .map((file) => join(project, file))
    .filter((path) => mentions(project, path))
    .map((path) => {
      const entry = valueAt(new ClientFile(path).read(), [clients[name].servers, SERVER_NAME]);
      return { path, command: argvOf(entry) };
    })
    .find(
      ({ command }) => namesAcervo(command, "mcp") && isAbsolute(optionIn(command, "--dir") ?? ""),
    );
}

/** Takes that server out, with its hooks and skill. Returns the files, by the part that each holds. */
export function clearProject(plan: FilePlan, name: ClientName, project: string) {
  const { servers, label, hooks: style } = clients[name];
  const open = (path = "") =>
    mentions(project, join(project, path)) ? plan.open(join(project, path)) : undefined;
  const entry = entryInProject(name, project);
  const server = entry && plan.open(entry.path);
  const hooks = open(FILES[name].hooks);
  const skill = open(skillPath(name === "claude-code" ? ".claude/skills" : ".agents/skills"));
  if (hooks && style) removeHooks(plan, hooks, style);
  if (server) plan.remove(server, [servers, SERVER_NAME]);
  if (skill && isOwnSkill(skill.text)) skill.text = skillText(skill.text, label);
  return { server, hooks, skill };
}
