import * as z from "zod";

export const headlessClients = ["claude-code", "codex", "gemini", "opencode"] as const;

export type HeadlessClient = (typeof headlessClients)[number];

export interface Invocation {
  args: string[];
  env?: Record<string, string>;
  /** Files that it needs in the folder that it runs in. */
  files?: Record<string, string>;
}

export interface ClientReply {
  text: string;
  inputTokens: number;
  outputTokens: number;
}

interface ClientCommand {
  program: string;
  /** The command as a person knows it. */
  name: string;
  provider: string;
  /** How to run it with no tools, hooks or MCP servers. `query` runs it to read its settings. */
  prepare(query: (...args: string[]) => Promise<unknown>): Promise<Invocation>;
  /** Throws if the output holds no reply. */
  read(stdout: string): ClientReply;
}

/** It replaces a client's own instructions, which cost thousands of tokens a request. */
const ROLE = "You answer one message, as it instructs. You have no tools.";

const tokens = z.number().catch(0);
const sum = (numbers: number[]) => numbers.reduce((all, one) => all + one, 0);

/** The lines of JSON that have this shape. */
const eventsIn = <T>(stdout: string, shape: z.ZodType<T>) =>
  stdout
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .flatMap((line) => shape.safeParse(JSON.parse(line)).data ?? []);

const claudeCode: ClientCommand = {
  program: "claude",
  name: "claude -p",
  provider: "Anthropic",
  // --bare would turn as much off, but it ignores a subscription's sign-in.
  prepare: async () => ({
    args: [
      ...["-p", "--output-format", "json", "--tools", "", "--system-prompt", ROLE],
      ...["--safe-mode", "--strict-mcp-config", "--no-session-persistence"],
    ],
  }),
  read(stdout) {
    const shape = z.object({
      is_error: z.literal(false),
      result: z.string(),
      usage: z.object({
        input_tokens: tokens,
        cache_creation_input_tokens: tokens,
        cache_read_input_tokens: tokens,
        output_tokens: tokens,
      }),
    });
    // With `verbose` in the person's settings it prints every event, and the result last.
    const { result, usage } = shape.parse([JSON.parse(stdout)].flat().at(-1));
    const { output_tokens: outputTokens, ...input } = usage;
    return { text: result, inputTokens: sum(Object.values(input)), outputTokens };
  },
};

const CODEX_FEATURES =
  "hooks plugins apps memories goals multi_agent shell_tool unified_exec sleep_tool tool_suggest view_image image_generation browser_use computer_use";

/** Codex has no switch for all tools. Those that are no feature come with a model's entry in its catalogue. */
const CODEX_MODEL = {
  shell_type: "disabled",
  apply_patch_tool_type: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
  tool_mode: null,
  multi_agent_version: null,
};

const codex: ClientCommand = {
  program: "codex",
  name: "codex exec",
  provider: "OpenAI",
  async prepare(query) {
    const features = CODEX_FEATURES.split(" ").flatMap((name) => ["-c", `features.${name}=false`]);
    const servers = z
      .array(z.object({ name: z.string() }))
      .parse(await query("mcp", "list", "--json", ...features));
    const { models } = z
      .object({ models: z.array(z.looseObject({})) })
      .parse(await query("debug", "models"));
    const settings = [
      "model_catalog_json=models.json",
      "model_instructions_file=role.md",
      "web_search=disabled",
      "tools.experimental_request_user_input.enabled=false",
      "skills.include_instructions=false",
      "notify=[]",
      ...servers.map(({ name }) => `mcp_servers.${name}.enabled=false`),
    ];
    return {
      args: [
        ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"],
        ...features,
        ...settings.flatMap((setting) => ["-c", setting]),
        "-",
      ],
      files: {
        "role.md": ROLE,
        "models.json": JSON.stringify({
          models: models.map((one) => ({ ...one, ...CODEX_MODEL })),
        }),
      },
    };
  },
  read(stdout) {
    const item = z.object({ type: z.literal("agent_message"), text: z.string() });
    const usage = z.object({ input_tokens: tokens, output_tokens: tokens });
    const turns = eventsIn(stdout, z.object({ usage }));
    return {
      text: z.string().parse(eventsIn(stdout, z.object({ item })).at(-1)?.item.text),
      inputTokens: sum(turns.map((turn) => turn.usage.input_tokens)),
      outputTokens: sum(turns.map((turn) => turn.usage.output_tokens)),
    };
  },
};

const gemini: ClientCommand = {
  program: "gemini",
  name: "gemini -p",
  provider: "Google",
  prepare: async () => ({
    // An empty list would allow every server, so this names one that nobody has.
    args: ["-o", "json", "-e", "none", "--allowed-mcp-server-names", "acervo-none", "-p", ""],
    // With --skip-trust the folder's settings are not read, and tools and hooks stay on.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_SYSTEM_MD: "true" },
    files: {
      ".gemini/system.md": ROLE,
      ".gemini/settings.json": JSON.stringify({
        tools: { core: [], discoveryCommand: "" },
        hooksConfig: { enabled: false },
        skills: { enabled: false },
      }),
    },
  }),
  read(stdout) {
    const model = z.object({ tokens: z.object({ prompt: tokens, total: tokens }) });
    const { response, stats } = z
      .object({ response: z.string(), stats: z.object({ models: z.record(z.string(), model) }) })
      .parse(JSON.parse(stdout));
    const used = Object.values(stats.models).map((one) => one.tokens);
    const inputTokens = sum(used.map(({ prompt }) => prompt));
    const outputTokens = sum(used.map(({ total }) => total)) - inputTokens;
    return { text: response, inputTokens, outputTokens };
  },
};

const opencode: ClientCommand = {
  program: "opencode",
  name: "opencode run",
  provider: "the provider of OpenCode's default model",
  async prepare(query) {
    const { mcp = {} } = z
      .object({ mcp: z.record(z.string(), z.unknown()).optional() })
      .parse(await query("debug", "config", "--pure"));
    const config = {
      share: "disabled",
      agent: { acervo: { mode: "primary", prompt: ROLE, permission: { "*": "deny" } } },
      mcp: Object.fromEntries(Object.keys(mcp).map((name) => [name, { enabled: false }])),
    };
    return {
      // Without a title it would spend a request on making one.
      args: ["run", "--pure", "--format", "json", "--agent", "acervo", "--title", "Acervo"],
      env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
    };
  },
  read(stdout) {
    const text = z.object({ type: z.literal("text"), text: z.string() });
    const step = z.object({ tokens: z.object({ total: tokens, output: tokens }) });
    const used = eventsIn(stdout, z.object({ part: step })).map(({ part }) => part.tokens);
    const outputTokens = sum(used.map(({ output }) => output));
    return {
      text: z.string().parse(eventsIn(stdout, z.object({ part: text })).at(-1)?.part.text),
      inputTokens: Math.max(0, sum(used.map(({ total }) => total)) - outputTokens),
      outputTokens,
    };
  },
};

export const clientCommands: Record<HeadlessClient, ClientCommand> = {
  "claude-code": claudeCode,
  codex,
  gemini,
  opencode,
};
