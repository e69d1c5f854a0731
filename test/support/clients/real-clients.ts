import { execFile, spawn, spawnSync } from "node:child_process";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const PORT = 8099;
const MODEL = `http://127.0.0.1:${PORT}`;
const folder = process.env.ACERVO_TEST_CLIENTS;
const ISOLATED = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];

/** Why the real clients cannot be run here, if they cannot. */
export function clientsMissing() {
  if (!folder) return "install them with scripts/install-clients.sh, and set ACERVO_TEST_CLIENTS";
  const { status } = spawnSync("unshare", [...ISOLATED, "ip", "link", "set", "lo", "up"]);
  return status === 0
    ? undefined
    : "they need `unshare --net` and `ip`, so that they reach only loopback";
}

const OPENCODE_OFF = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE"];

/** How each client runs one prompt with no account: its files below the home folder, variables and command. */
export const realClients = {
  "claude-code": {
    files: () => ({}),
    env: {
      ANTHROPIC_BASE_URL: MODEL,
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    },
    argv: (prompt, more) => [
      "claude",
      "-p",
      prompt,
      ...more,
      "--allowedTools",
      "Bash",
      "Agent",
      "mcp__acervo",
    ],
  },
  codex: {
    files: () => ({
      ".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${MODEL}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
    }),
    env: { SCRIPTED_KEY: "none" },
    argv: (prompt, more) => [
      "codex",
      "exec",
      "--trust",
      "--dangerously-bypass-hook-trust",
      "-s",
      "workspace-write",
      ...more,
      prompt,
    ],
  },
  gemini: {
    files: (trusted) => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
      }),
      ".gemini/trustedFolders.json": JSON.stringify({ [trusted]: "TRUST_FOLDER" }),
    }),
    env: { GOOGLE_GEMINI_BASE_URL: MODEL, GEMINI_API_KEY: "none" },
    argv: (prompt, more) => [
      "gemini",
      "-m",
      "gemini-2.5-flash",
      "--approval-mode",
      "yolo",
      ...more,
      "-p",
      prompt,
    ],
  },
  opencode: {
    files: () => ({
      ".config/opencode/opencode.json": JSON.stringify({
        model: "scripted/model",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${MODEL}/v1`, apiKey: "none" },
            models: { model: { limit: { context: 200_000, output: 8000 } } },
          },
        },
      }),
    }),
    env: {
      ...Object.fromEntries(OPENCODE_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
      // With any plugin it first installs its own package, and would retry for a minute.
      npm_config_offline: "true",
    },
    argv: (prompt, more) => ["opencode", "run", ...more, prompt],
  },
};

/** Gives the client's `code`, `stdout` and `stderr`, and the `turns` that reached the model. */
export async function runClient(name, { home, cwd, prompt, script, more = [], env = {} }) {
  const client = realClients[name];
  const bins = [
    join(resolve(folder), "node_modules", ".bin"),
    dirname(process.execPath),
    "/usr/bin",
    "/bin",
  ];
  const job = {
    argv: client.argv(prompt, more),
    cwd,
    env: { HOME: home, PWD: cwd, PATH: bins.join(delimiter), ...client.env, ...env },
    port: PORT,
    script,
  };
  const runner = fileURLToPath(new URL("./isolated-run.js", import.meta.url));
  const running = promisify(execFile)("unshare", [...ISOLATED, process.execPath, runner], {
    maxBuffer: 1e8,
  });
  running.child.stdin.end(JSON.stringify(job));
  return JSON.parse((await running).stdout);
}

/** The hooks as Codex's own /hooks lists them. */
export async function codexHooks(home, cwd) {
  const codex = join(resolve(folder), "node_modules", ".bin", "codex");
  const env = { HOME: home, PATH: process.env.PATH };
  const server = spawn("unshare", [...ISOLATED, codex, "app-server"], {
    cwd,
    env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [cwd] } },
  ];
  server.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    server.stdin.end();
    return result.data[0].hooks;
  }
}
