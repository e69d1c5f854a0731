const names = new Map([
  ["acervo", "Acervo"],
  ["chatgpt", "ChatGPT"],
  ["claude-ai", "Claude.ai"],
  ["claude-code", "Claude Code"],
  ["codex", "Codex"],
  ["gemini", "Gemini CLI"],
  ["opencode", "OpenCode"],
]);

export const knownApps = [...names.keys()];

/** Any program can add chats, under a name of its own. */
export const appName = (app: string) => names.get(app) ?? app;
