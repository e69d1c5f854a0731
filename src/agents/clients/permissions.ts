import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import { isWithin } from "../../core/workspace/paths.js";
import { ClientFile } from "./client-file.js";
import { type ClientName, claudeFolder, clients } from "./clients.js";
import { isObject, type KeyPath, valueAt } from "./config-format.js";
import { ownHooks } from "./hook-entries.js";

/** What in a client's own settings keeps it from using Acervo, and what the person does about it. */
export type Obstacle = [problem: string, fix: string];

const settingsAt = (path: string) => new ClientFile(path).read();

const listAt = (settings: unknown, path: KeyPath) =>
  [valueAt(settings, path) ?? []].flat().map(String);

function inClaudeCode(folder: string | undefined): Obstacle | undefined {
  const own = folder
    ? ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name))
    : [];
  const all = [join(claudeFolder(), "settings.json"), ...own].map(settingsAt);
  const rules = (kind: string) =>
    all
      .flatMap((one) => listAt(one, ["permissions", kind]))
      .filter((rule) => rule.startsWith("mcp__acervo"));
  if (all.flatMap((one) => valueAt(one, ["disableAllHooks"]) ?? []).at(-1)) {
    return ["Claude Code runs no hooks.", "Remove disableAllHooks from its settings."];
  }
  const [denied] = rules("deny");
  if (denied)
    return [`Claude Code denies permission for ${denied}.`, "Remove that rule with /permissions."];
  const asksNothing = all.some(
    (one) => valueAt(one, ["permissions", "defaultMode"]) === "bypassPermissions",
  );
  if (asksNothing || rules("allow").length > 0) return undefined;
  return [
    "Claude Code has no permission for the tools, so it asks each time, and a headless run goes without.",
    "Allow mcp__acervo with /permissions in Claude Code.",
  ];
}

/** How Codex fingerprints a hook. Undefined for one that a person has added to. */
function hashOf(event_name: string, group: unknown, handler: unknown): string | undefined {
  const { type, command, timeout, ...more } = Object(handler);
  if (Object.keys(more).length > 0 || valueAt(group, ["matcher"]) !== undefined) return undefined;
  const hook = JSON.stringify({ event_name, hooks: [{ async: false, command, timeout, type }] });
  return `sha256:${createHash("sha256").update(hook).digest("hex")}`;
}

/** Codex notes its trust under the hook's file, event and position. */
function inCodex(): Obstacle | undefined {
  const { files, hooks: style } = clients.codex;
  const { server, hooks = "" } = files();
  const config = settingsAt(server);
  const file = new ClientFile(hooks);
  const untrusted = (style ? ownHooks(file, style) : []).filter(({ event, path }) => {
    const name = event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    const state = valueAt(config, ["hooks", "state", [hooks, name, path[2], path[4]].join(":")]);
    const noted = valueAt(state, ["trusted_hash"]);
    const [group, handler] = [path.slice(0, -2), path].map((at) => valueAt(file.read(), at));
    const isOutdated =
      /^sha256:[\da-f]{64}$/.test(String(noted)) &&
      ![undefined, noted].includes(hashOf(name, group, handler));
    return !noted || isOutdated || valueAt(state, ["enabled"]) === false;
  });
  if (untrusted.length === 0) return undefined;
  const events = untrusted.map(({ event }) => event).join(", ");
  return [
    `Codex does not run these hooks until you trust them: ${events}.`,
    "Run /hooks in Codex.",
  ];
}

function inGemini(folder: string | undefined): Obstacle | undefined {
  const { server } = clients.gemini.files();
  if (!folder || valueAt(settingsAt(server), ["security", "folderTrust", "enabled"]) === false)
    return undefined;
  const rules = settingsAt(join(dirname(server), "trustedFolders.json"));
  const [, nearest] =
    Object.entries(isObject(rules) ? rules : {})
      .filter(([path, rule]) => isWithin(rule === "TRUST_PARENT" ? dirname(path) : path, folder))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  if (nearest !== undefined && nearest !== "DO_NOT_TRUST") return undefined;
  return [
    "Gemini CLI starts no server here, as the folder is not trusted.",
    "Start Gemini CLI here, and trust the folder.",
  ];
}

export function obstacleIn(
  client: ClientName,
  entry: unknown,
  folder: string | undefined,
): Obstacle | undefined {
  if (valueAt(entry, ["enabled"]) === false || valueAt(entry, ["disabled"]) === true) {
    return ["The server is turned off.", `Turn it on in ${clients[client].label}.`];
  }
  if (client === "claude-code") return inClaudeCode(folder);
  if (client === "gemini") return inGemini(folder);
  return client === "codex" ? inCodex() : undefined;
}
