import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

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
}

export interface HookStyle {
  /** Each event, with its timeout in the client's own unit. */
  events: Record<string, number>;
  /** Whether the client takes one line for a shell, and no list of arguments. */
  shell: boolean;
}

export interface Client {
  label: string;
  project?: (root: string) => ClientFiles;
  user: () => ClientFiles;
  /** The key that its servers stand under. */
  servers: string;
  entry: (argv: Argv) => Record<string, unknown>;
  hooks?: HookStyle;
  /** What the person still has to do in the client. */
  next: Partial<Record<ConnectionScope | "always", string>>;
}

const home = (...path: string[]) => join(homedir(), ...path);
const folderIn = (variable: string, fallback: string) => resolve(process.env[variable] || fallback);
const configHome = () => folderIn("XDG_CONFIG_HOME", home(".config"));
const sharedSkills = (root: string) => join(root, ".agents", "skills");
const standard = ([command, ...args]: Argv) => ({ command, args });

function appSettings(): string {
  if (process.platform === "darwin") return home("Library", "Application Support");
  if (process.platform === "win32") return folderIn("APPDATA", home("AppData", "Roaming"));
  return configHome();
}

const claudeFiles = (server: string, folder: string) => ({
  server,
  skills: join(folder, "skills"),
  hooks: join(folder, "settings.json"),
});

const codexFiles = (folder: string, root: string) => ({
  server: join(folder, "config.toml"),
  skills: sharedSkills(root),
  hooks: join(folder, "hooks.json"),
});

function opencodeFiles(folder: string, root: string): ClientFiles {
  const commented = join(folder, "opencode.jsonc");
  const server = existsSync(commented) ? commented : join(folder, "opencode.json");
  return { server, skills: sharedSkills(root) };
}

function geminiFiles(root: string): ClientFiles {
  const settings = join(root, ".gemini", "settings.json");
  return { server: settings, skills: sharedSkills(root), hooks: settings };
}

const cursorFiles = (root: string) => ({
  server: join(root, ".cursor", "mcp.json"),
  skills: sharedSkills(root),
});

export const clients: Record<ClientName, Client> = {
  "claude-code": {
    label: "Claude Code",
    project: (root) => claudeFiles(join(root, ".mcp.json"), join(root, ".claude")),
    user: () =>
      claudeFiles(
        join(folderIn("CLAUDE_CONFIG_DIR", home()), ".claude.json"),
        folderIn("CLAUDE_CONFIG_DIR", home(".claude")),
      ),
    servers: "mcpServers",
    entry: standard,
    hooks: {
      shell: false,
      events: {
        SessionStart: 10,
        UserPromptSubmit: 5,
        PostToolUse: 5,
        PostToolUseFailure: 5,
        PreCompact: 30,
        Stop: 10,
        SessionEnd: 10,
      },
    },
    next: { project: "Approve the acervo server when Claude Code asks." },
  },
  codex: {
    label: "Codex",
    project: (root) => codexFiles(join(root, ".codex"), root),
    user: () => codexFiles(folderIn("CODEX_HOME", home(".codex")), home()),
    servers: "mcp_servers",
    entry: standard,
    hooks: {
      shell: true,
      // Codex warns at every start about a SessionEnd timeout above 3 seconds.
      events: {
        SessionStart: 10,
        UserPromptSubmit: 5,
        PostToolUse: 5,
        PreCompact: 30,
        Stop: 10,
        SessionEnd: 3,
      },
    },
    next: {
      project: "Codex reads a project's settings only once you trust the folder.",
      always: "Run /hooks in Codex to trust the hooks.",
    },
  },
  opencode: {
    label: "OpenCode",
    project: (root) => opencodeFiles(root, root),
    user: () => opencodeFiles(join(configHome(), "opencode"), home()),
    servers: "mcp",
    entry: (command) => ({ type: "local", command }),
    next: {},
  },
  gemini: {
    label: "Gemini CLI",
    project: geminiFiles,
    user: () => geminiFiles(folderIn("GEMINI_CLI_HOME", home())),
    servers: "mcpServers",
    entry: standard,
    hooks: {
      shell: true,
      events: {
        SessionStart: 10_000,
        BeforeAgent: 5000,
        AfterTool: 5000,
        PreCompress: 30_000,
        AfterAgent: 10_000,
        SessionEnd: 10_000,
      },
    },
    next: { always: "Gemini CLI starts servers only in folders that you trust." },
  },
  cursor: {
    label: "Cursor",
    project: cursorFiles,
    user: () => cursorFiles(home()),
    servers: "mcpServers",
    // Cursor does not promise to start a server in the project, so the server is told of it.
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in
    entry: (argv) => ({ ...standard(argv), env: { CLAUDE_PROJECT_DIR: "${workspaceFolder}" } }),
    next: { always: "Turn the acervo server on in Cursor's MCP settings." },
  },
  vscode: {
    label: "VS Code",
    project: (root) => ({ server: join(root, ".vscode", "mcp.json"), skills: sharedSkills(root) }),
    user: () => ({
      server: join(appSettings(), "Code", "User", "mcp.json"),
      skills: sharedSkills(home()),
    }),
    servers: "servers",
    entry: (argv) => ({ type: "stdio", ...standard(argv) }),
    next: { always: "Trust the acervo server when VS Code asks." },
  },
  "claude-desktop": {
    label: "Claude Desktop",
    user: () => ({ server: join(appSettings(), "Claude", "claude_desktop_config.json") }),
    servers: "mcpServers",
    entry: standard,
    next: {},
  },
};
