import { InvalidArgumentError } from "commander";
import { memoryInput } from "../../../calls/sdk/record-schemas.js";
import type { AgentCall, AgentImport, Page } from "../../../index.js";
import { slugify } from "../../../text/file-names.js";
import type { Define } from "../cli.js";
import { withPageOptions } from "../page-options.js";
import {
  memoryWording,
  type RecordOptions,
  recordFields,
  withRecordOptions,
} from "../record-options.js";
import { renderAgent, renderAgents, renderSettings } from "../render/agents.js";
import { renderChange } from "../render/items.js";
import { count, lines, more, oneLine, table } from "../render/layout.js";
import { exported, redactions } from "../render/remarks.js";
import { style } from "../render/style.js";
import { commaList, oneWay, wholeNumber } from "../values.js";

function renderLog(page: Page<AgentCall>): string {
  if (page.items.length === 0) return "No calls found. Agents connect through `acervo mcp`.";
  const rows = page.items.map(({ at, agent, tool, outcome, ms }) => [
    style.dim(`${at.slice(0, 19)}Z`),
    agent,
    tool,
    outcome === "ok" ? style.green(outcome) : style.red(outcome),
    style.dim(`${Math.round(ms)} ms`),
  ]);
  return lines(table(rows), more(page));
}

const renderImport = (report: AgentImport) =>
  lines(
    `${style.green("Imported")} ${report.imported} for ${report.agent}; ${report.updated} updated, ${report.unchanged} unchanged.`,
    ...report.skipped.map(({ path, reason }) =>
      style.yellow(`  Skipped ${path}: ${oneLine(reason)}`),
    ),
    ...(report.unplaced ?? []).map(
      (path) => `To name its folder: --project "${oneLine(path)}=FOLDER"`,
    ),
    redactions(report),
  );

function onOrOff(value: string): boolean {
  if (/^(on|true|off|false)$/i.test(value)) return /^(on|true)$/i.test(value);
  throw new InvalidArgumentError("It must be on or off.");
}

function projectPair(value: string, earlier: Record<string, string> = {}) {
  const at = value.indexOf("=");
  if (at > 0) return { ...earlier, [value.slice(0, at)]: value.slice(at + 1) };
  throw new InvalidArgumentError("It must be THERE=HERE, two folders.");
}

interface SettingOptions {
  agent?: string;
  memory?: boolean;
  reviewer?: string[];
  reviewers: boolean;
}

export const agents: Define = (command, cli) => {
  command
    .command("list")
    .description("List the agents that have a store on this device")
    .action(cli.call((acervo) => acervo.agents.list(), renderAgents));
  command
    .command("show [name]")
    .description("Show what an agent knows, and its lessons")
    .option("--limit <n>", "how many of each to list (default: 50)", wholeNumber)
    .option("--cursor <cursor>", "go on from where its memories ended")
    .action(
      cli.call(
        async (acervo, name: string | undefined, page: { limit?: number; cursor?: string }) => {
          const agent = await acervo.agents.show(name, page);
          cli.showed(acervo, [...agent.memories, ...agent.lessons]);
          return agent;
        },
        renderAgent,
      ),
    );
  command
    .command("settings [name]")
    .description("Show or change the settings of one agent, or of all")
    .option("--agent <name>", "the agent, as an option")
    .option("--memory <on|off>", "off saves and reads nothing, and deletes nothing", onOrOff)
    .option("--reviewer <name>", "the agents that may reject its runs (repeatable)", commaList)
    .option("--no-reviewers", "let only people reject its runs")
    .action(
      cli.call(
        (acervo, name: string | undefined, options: SettingOptions) =>
          acervo.agents.settings({
            agent: oneWay("The agent", name, options.agent),
            memory: options.memory,
            reviewers: oneWay("The reviewer", options.reviewer, options.reviewers ? undefined : []),
          }),
        renderSettings,
      ),
    );
  const { pin: _, supersedes: __, ...fields } = memoryInput.shape;
  withRecordOptions(command.command("remember <text>"), fields, memoryWording)
    .description("Save a memory to an agent's own store, for this project")
    .option("--agent <name>", "whose store (default: the agent of --as)")
    .option("--supersedes <ref>", "the memory in that store that it replaces")
    .action(
      cli.call(
        (acervo, text: string, options: RecordOptions) =>
          acervo.agents.remember({ ...recordFields(options), text }),
        (memory) => renderChange("Remembered", memory),
      ),
    );
  command
    .command("promote <ref>")
    .description("Put an agent's memory or lesson in its project's brain, or in --brain")
    .option("--category <a/b>", "the folder to keep it in")
    .action(
      cli.call(
        (acervo, ref: string, to: { category?: string }) =>
          acervo.agents.promote(ref, { ...to, seen: cli.seen(acervo, [ref]) }),
        (memory) => renderChange("Promoted", memory),
      ),
    );
  command
    .command("export <name> [path]")
    .description("Write an agent's memories and lessons to one file (default: NAME.json)")
    .option("-o, --out <file>", "the file, as an option")
    .option("--force", "replace the file if it exists")
    .option("--secrets <choice>", "keep or redact what only seems to be a secret (default: redact)")
    .action(
      cli.call(
        (
          acervo,
          name: string,
          file: string | undefined,
          { out, ...options }: { out?: string; force?: true; secrets?: "keep" | "redact" },
        ) => {
          const path = oneWay("The file", file, out) ?? `${slugify(name)}.json`;
          return acervo.agents.export(name, { ...options, path });
        },
        ({ memories, lessons, path = "" }) =>
          exported(
            `${count(memories, "memory", "memories")} and ${count(lessons, "lesson")}`,
            path,
          ),
      ),
    );
  command
    .command("import <file>")
    .description("Merge such a file, without duplicates")
    .option("--agent <name>", "the agent that gets it (default: the one in the file)")
    .option(
      "--project <there=here>",
      "where a project is on this machine (repeatable)",
      projectPair,
    )
    .action(
      cli.call(
        (acervo, file: string, options: { agent?: string; project?: Record<string, string> }) =>
          acervo.agents.import(file, { agent: options.agent, projects: options.project }),
        renderImport,
      ),
    );
  const log = command
    .command("log")
    .description("List MCP calls, newest first. Their arguments are never kept")
    .option("--agent <name>", "only this agent's");
  withPageOptions(log).action(
    cli.call(
      (acervo, options: { agent?: string; limit?: number; cursor?: string }) =>
        acervo.agents.log(options),
      renderLog,
    ),
  );
};
