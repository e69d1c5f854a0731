import type { AgentCall, Page } from "../../index.js";
import type { Define } from "../cli.js";
import { lines, more, table } from "../render/layout.js";
import { style } from "../render/style.js";
import { wholeNumber } from "../values.js";

function renderLog(page: Page<AgentCall>): string {
  if (page.items.length === 0) return "No calls found. Agents connect through `acervo mcp`.";
  const rows = page.items.map(({ at, agent, tool, outcome, ms }) => [
    style.dim(`${at.slice(0, 19)}Z`),
    agent,
    tool,
    outcome === "ok" ? style.green(outcome) : style.red(outcome),
    style.dim(`${Math.round(ms)} ms`),
  ]);
  return lines(table(rows), more({ items: page.items, total: page.total }));
}

export const agents: Define = (command, cli) => {
  command
    .command("log")
    .description("List MCP calls, newest first. Their arguments are never kept")
    .option("--agent <name>", "only this agent's")
    .option("--limit <n>", "how many to list (default: 50)", wholeNumber)
    .action(
      cli.call(
        (acervo, options: { agent?: string; limit?: number }) => acervo.agents.log(options),
        renderLog,
      ),
    );
};
