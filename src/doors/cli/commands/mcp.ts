import type { Define } from "../cli.js";

export const mcp: Define = (command, cli) => {
  command
    .addHelpText("after", "\nIt acts as an agent named after the client, or as --as says.")
    .action(async () => {
      const { serveIdle, serveMcp } = await import("../../mcp/serve.js");
      // Another client may have been started from Claude Code, and have its variables.
      const isTold = [undefined, "claude-code", "cursor"].includes(cli.client);
      const project = (isTold && process.env.CLAUDE_PROJECT_DIR) || process.cwd();
      if (!(await cli.bind(project))) return serveIdle();
      await serveMcp({
        dir: cli.dir,
        agent: cli.agent,
        brain: cli.brain,
        userId: cli.userId,
        project,
      });
    });
};
