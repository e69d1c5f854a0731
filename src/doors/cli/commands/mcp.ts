import type { Define } from "../cli.js";

export const mcp: Define = (command, cli) => {
  command
    .addHelpText("after", "\nIt acts as an agent named after the client, or as --as says.")
    .action(async () => {
      const { serveMcp } = await import("../../mcp/serve.js");
      await serveMcp({ dir: cli.dir, agent: cli.agent, brain: cli.brain });
    });
};
