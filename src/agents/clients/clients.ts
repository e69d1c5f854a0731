import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { mainCheckout } from "../../core/workspace/git.js";

export const clientNames = [
  "claude-code",
  "codex",
  "opencode",
  "gemini",
  "cursor",
  "vscode",
  "claude-desktop",
] as const;
export const connectionScopes = ["project", "user"] as const;

export type ClientName = (typeof clientNames)[number];
export type ConnectionScope = (typeof connectionScopes)[number];

/** A program and its arguments. */
export type Argv = [command: string, ...args: string[]];

export interface ClientFiles {
  server: string;
  /** The folder that holds the client's skills. */
  skills?: string;
  hooks?: string;
  /** A program that does the work of hooks. */
  plugin?: string;
}

export interface HookStyle {
  /** Each event, with its timeout in the client's own unit. */
  events: Record<string, number>;
  /** Whether an event lists its handlers, and not groups of them. */
  flat?: true;
  /** Whether it takes a list of arguments, where a line could go to any of several shells. */
  args?: boolean;
  /** What the file must also say. */
  header?: Record<string, unknown>;
}

export interface Client {
  label: string;
  /** Its command, by which it is found. */
  program?: string;
  /** The user's own, which hold in every folder and which no repository tracks. */
  files: () => ClientFiles;
  /** It works in no folder. */
  projectless?: true;
  /** The key that its servers stand under. */
  servers: string;
  /** `variables` are those that the workspace cannot do without. */
  entry: (argv: Argv, variables: string[]) => Record<string, unknown>;
  hooks?: HookStyle;
  /** What the person still has to do in the client. */
  next?: string;
}

const home = (...path: string[]) => join(homedir(), ...path);
const folderIn = (variable: string, fallback: string) => resolve(process.env[variable] || fallback);
const configHome = () => folderIn("XDG_CONFIG_HOME", home(".config"));
const sharedSkills = (root = home()) => join(root, ".agents", "skills");
const standard = ([command, ...args]: Argv) => ({ command, args });

export const claudeFolder = () => folderIn("CLAUDE_CONFIG_DIR", home(".claude"));

/** Where Claude Code keeps its own memory of a project. */
export const claudeMemoryOf = (checkout: string) =>
  join(claudeFolder(), "projects", mainCheckout(checkout).replace(/[^a-z\d]/gi, "-"), "memory");

function appSettings(): string {
  if (process.platform === "darwin") return home("Library", "Application Support");
  if (process.platform === "win32") return folderIn("APPDATA", home("AppData", "Roaming"));
  return configHome();
}

/** What Windows installed from an MSIX package reads a copy of the settings folder. */
function claudeDesktopFolder(): string {
  const packages = join(folderIn("LOCALAPPDATA", home("AppData", "Local")), "Packages");
  const own =
    existsSync(packages) && readdirSync(packages).find((one) => one.startsWith("Claude_"));
  return join(own ? join(packages, own, "LocalCache", "Roaming") : appSettings(), "Claude");
}

const PROXIES = ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"];

/** Codex gives a server only a few variables, and those that its entry names. */
const FOR_CODEX = [
  ...["ACERVO_DATABASE_URL", "ACERVO_EMBEDDINGS", "ACERVO_MODELS_DIR", "ACERVO_REMOTE_TIMEOUT_MS"],
  ...["XDG_CACHE_HOME", "XDG_STATE_HOME", "HF_ENDPOINT", "NODE_EXTRA_CA_CERTS"],
  ...PROXIES.flatMap((name) => [name, name.toLowerCase()]),
];

export const clients: Record<ClientName, Client> = {
  "claude-code": {
    label: "Claude Code",
    program: "claude",
    files: () => ({
      server: join(folderIn("CLAUDE_CONFIG_DIR", home()), ".claude.json"),
      skills: join(claudeFolder(), "skills"),
      hooks: join(claudeFolder(), "settings.json"),
    }),
    servers: "mcpServers",
    entry: standard,
    hooks: {
      // Cursor and VS Code read this file too, and drop `args`.
      args: process.platform === "win32",
      events: {
        SessionStart: 10,
        SubagentStart: 10,
        UserPromptSubmit: 5,
        PostToolUse: 5,
        PostToolUseFailure: 5,
        PreCompact: 30,
        Stop: 10,
        SessionEnd: 10,
      },
    },
    next: "Allow the acervo tools when Claude Code asks.",
  },
  codex: {
    label: "Codex",
    program: "codex",
    files: () => ({
      server: join(folderIn("CODEX_HOME", home(".codex")), "config.toml"),
      skills: sharedSkills(),
      hooks: join(folderIn("CODEX_HOME", home(".codex")), "hooks.json"),
    }),
    servers: "mcp_servers",
    entry: (argv, variables) => ({
      ...standard(argv),
      env_vars: [...new Set([...FOR_CODEX, ...variables])],
    }),
    hooks: {
      // Codex warns at every start about a SessionEnd timeout above 3 seconds.
      events: {
        SessionStart: 10,
        SubagentStart: 10,
        UserPromptSubmit: 5,
        PostToolUse: 5,
        PreCompact: 30,
        Stop: 10,
        SessionEnd: 3,
      },
    },
    next: "Run /hooks in Codex to trust the hooks.",
  },
  opencode: {
    label: "OpenCode",
    program: "opencode",
    files() {
      const at = (name: string) => join(configHome(), "opencode", name);
      const server = existsSync(at("opencode.jsonc")) ? at("opencode.jsonc") : at("opencode.json");
      return { server, skills: sharedSkills(), plugin: at("plugins/acervo.js") };
    },
    servers: "mcp",
    entry: (command) => ({ type: "local", command }),
  },
  gemini: {
    label: "Gemini CLI",
    program: "gemini",
    files() {
      const root = folderIn("GEMINI_CLI_HOME", home());
      const settings = join(root, ".gemini", "settings.json");
      return { server: settings, skills: sharedSkills(root), hooks: settings };
    },
    servers: "mcpServers",
    // Gemini CLI keeps from a server whatever looks like a key, unless its entry asks for it.
    entry: (argv, variables) => ({
      ...standard(argv),
      ...(variables.length > 0 && {
        env: Object.fromEntries(variables.map((name) => [name, `$${name}`])),
      }),
    }),
    hooks: {
      events: {
        SessionStart: 10_000,
        BeforeAgent: 5000,
        AfterTool: 5000,
        PreCompress: 30_000,
        AfterAgent: 10_000,
        SessionEnd: 10_000,
      },
    },
    next: "Gemini CLI starts servers only in folders that you trust.",
  },
  cursor: {
    label: "Cursor",
    program: "cursor",
    files: () => ({
      server: home(".cursor", "mcp.json"),
      skills: sharedSkills(),
      hooks: home(".cursor", "hooks.json"),
    }),
    servers: "mcpServers",
    // Cursor does not promise to start a server in the project, so the server is told of it.
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in
    entry: (argv) => ({ ...standard(argv), env: { CLAUDE_PROJECT_DIR: "${workspaceFolder}" } }),
    hooks: {
      flat: true,
      header: { version: 1 },
      events: {
        sessionStart: 10,
        beforeSubmitPrompt: 5,
        postToolUse: 5,
        postToolUseFailure: 5,
        sessionEnd: 10,
      },
    },
    next: "Turn the acervo server on in Cursor's MCP settings.",
  },
  vscode: {
    label: "VS Code",
    program: "code",
    files: () => ({
      server: join(appSettings(), "Code", "User", "mcp.json"),
      skills: sharedSkills(),
      hooks: home(".copilot", "hooks", "acervo.json"),
    }),
    servers: "servers",
    entry: (argv) => ({ type: "stdio", ...standard(argv) }),
    hooks: {
      flat: true,
      events: { SessionStart: 10, SubagentStart: 10, UserPromptSubmit: 5, PostToolUse: 5 },
    },
    next: "Trust the acervo server when VS Code asks.",
  },
  "claude-desktop": {
    label: "Claude Desktop",
    files: () => ({ server: join(claudeDesktopFolder(), "claude_desktop_config.json") }),
    projectless: true,
    servers: "mcpServers",
    entry: standard,
  },
};
