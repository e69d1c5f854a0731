import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { AcervoError, systemCode } from "../../errors.js";
import type { Argv, ClientName } from "./clients.js";
import { isObject, valueAt } from "./config-format.js";

const TIMEOUT_MS = 20_000;

const greeting = {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "acervo-doctor", version: "1" },
};

const requests = [
  { id: 1, method: "initialize", params: greeting },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

const BASIC =
  /^(HOME|LOGNAME|PATH|SHELL|USER|LANG|TERM|TMPDIR|TZ|SYSTEMROOT|APPDATA|USERPROFILE)$/i;
const SECRET = /KEY|TOKEN|SECRET|PASSWORD|AUTH|CREDENTIAL/i;

/** The variables that a client gives a server: a few for Codex and a desktop app, and no secret for Gemini CLI. */
export function environmentIn(client: ClientName, entry: unknown): NodeJS.ProcessEnv {
  const named = [valueAt(entry, ["env_vars"]) ?? []].flat();
  const passes = ([name, value = ""]: [string, string | undefined]) => {
    if (client === "gemini") return !SECRET.test(name) && !/:\/\/[^/@]*:[^/@]*@/.test(value);
    return (
      !["codex", "claude-desktop"].includes(client) || BASIC.test(name) || named.includes(name)
    );
  };
  const own = valueAt(entry, ["env"]) ?? valueAt(entry, ["environment"]);
  const filled = Object.entries(isObject(own) ? own : {}).map(([name, value]) => [
    name,
    String(value).replace(/\$\{?(?:env:)?(\w+)\}?/g, (_, variable) => process.env[variable] ?? ""),
  ]);
  return Object.fromEntries([...Object.entries(process.env).filter(passes), ...filled]);
}

/** Starts a server, and counts the tools that it offers. */
export async function probeServer([command, ...args]: Argv, given: NodeJS.ProcessEnv, cwd: string) {
  // With vectors on, a server would begin to download the model.
  const env = { ...given, ACERVO_EMBEDDINGS: "off", CLAUDE_PROJECT_DIR: cwd };
  const child = spawn(command, args, { cwd, env, timeout: TIMEOUT_MS, killSignal: "SIGKILL" });
  const replies: string[] = [];
  let log = "";
  createInterface(child.stdout).on("line", (line) => replies.push(line));
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  child.stdin.on("error", (error) => {
    if (systemCode(error) !== "EPIPE") log += error.message;
  });
  child.stdin.end(
    requests.map((one) => `${JSON.stringify({ jsonrpc: "2.0", ...one })}\n`).join(""),
  );
  await once(child, "close");
  const tools = replies
    .map((line) => valueAt(JSON.parse(line), ["result", "tools"]))
    .find(Array.isArray);
  if (tools) return tools.length;
  throw new AcervoError(
    "configuration",
    `The server did not answer. ${log.replace(/\s+/g, " ").slice(0, 300)}`.trim(),
    { step: "terminal", subject: "mcp", advice: "Start it by hand to see why." },
  );
}
