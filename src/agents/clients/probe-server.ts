import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { AcervoError, systemCode } from "../../errors.js";
import { valueAt } from "./config-format.js";
import { type Identity, launchOf } from "./launch.js";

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

/** Starts this installation's own server, and counts the tools that it offers. */
export async function probeServer(identity: Identity, cwd: string | undefined): Promise<number> {
  const [command, ...args] = launchOf(["mcp"], identity);
  // With vectors on, a server would begin to download the model.
  const env = { ...process.env, ACERVO_EMBEDDINGS: "off" };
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
