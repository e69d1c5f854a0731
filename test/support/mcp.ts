import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { databaseEnv } from "./database.js";
import { tempFolder } from "./workspace.js";

const entry = fileURLToPath(new URL("../../dist/acervo.cjs", import.meta.url));

function launch(dir, { args = [], cwd = tempFolder(), env = {} }) {
  const { ACERVO_AGENT, ACERVO_DIR, CLAUDE_PROJECT_DIR, ...inherited } = process.env;
  return {
    command: process.execPath,
    args: [entry, "mcp", "--dir", dir, ...args],
    cwd,
    env: { ...inherited, ...databaseEnv(dir), ...env },
  };
}

/** An official client of `acervo mcp`, which closes with the test. */
export async function connect(dir, { handshake = "new", name = "Test Client", ...options } = {}) {
  const info = { name, version: "1.0.0" };
  const [client, Transport] =
    handshake === "old"
      ? [new OldClient(info), OldTransport]
      : [
          new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
          StdioClientTransport,
        ];
  await client.connect(new Transport(launch(dir, options)));
  onTestFinished(() => client.close());

  async function attempt(tool, args = {}) {
    const { content, isError = false } = await client.callTool({ name: tool, arguments: args });
    return { text: content.map((block) => block.text).join("\n"), isError };
  }
  const expecting = (failure) => async (tool, args) => {
    const { text, isError } = await attempt(tool, args);
    if (isError !== failure)
      throw new Error(`${tool} ${failure ? "succeeded" : "failed"}: ${text}`);
    return text;
  };
  return { client, attempt, call: expecting(false), fail: expecting(true) };
}

/** The bare process after the old handshake, for what a client would hide: its pipes and its exit. */
export function spawnServer(dir, options = {}) {
  const { command, args, cwd, env } = launch(dir, options);
  const child = spawn(command, args, { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = createInterface(child.stdout);
  const lines = [];
  output.on("line", (line) => lines.push(line));
  const send = (message) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "bare", version: "1.0.0" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  send({ id: "start", method: "initialize", params });
  send({ method: "notifications/initialized" });
  const messages = () => lines.map((line) => JSON.parse(line));
  return {
    child,
    send,
    messages,
    exit: once(child, "close"),
    call: (id, name, args) => send({ id, method: "tools/call", params: { name, arguments: args } }),
    async answer(id) {
      while (!messages().some((message) => message.id === id)) await once(output, "line");
      return messages().find((message) => message.id === id);
    },
  };
}

export const refIn = (reply) => /\b(?:memory|fact|note|action|proposal):\w+/.exec(reply)[0];

export const framedTexts = (reply) =>
  [...reply.matchAll(/<stored>(.*?)<\/stored>/gs)].map((match) => match[1]);
