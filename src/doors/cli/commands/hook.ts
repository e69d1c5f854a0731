import { limits } from "../../../limits.js";
import { OWN_RUN_VARIABLE } from "../../../own-runs.js";
import type { Define } from "../cli.js";
import { codePath } from "../code-path.js";
import { readDialect, senderOf, writeDialect } from "../hook-dialects.js";
import { readText } from "../read-text.js";
import { invalid, parseJson } from "../values.js";

const HINT = "An agent's client runs this command. `acervo connect` sets that up.";

async function readEvent(): Promise<Record<string, unknown>> {
  if (process.stdin.isTTY) throw invalid("The hook reads an event from stdin.", HINT);
  const event = parseJson(await readText("-", limits.hookEventBytes), "The event");
  if (typeof event === "object" && event !== null) return event as Record<string, unknown>;
  throw invalid("The event is not a JSON object.", HINT);
}

export const hook: Define = (command, cli) => {
  command
    .addHelpText("after", "\nIt reads the client's event as JSON on stdin, and always exits 0.")
    .action(async () => {
      const sent = await readEvent();
      const sender = senderOf(sent);
      const client = cli.client ?? sender;
      // Cursor and VS Code run Claude Code's hooks too, and have their own.
      const isBorrowed = client === "claude-code" && ["cursor", "vscode"].includes(sender);
      if (process.env[OWN_RUN_VARIABLE] || isBorrowed) return;
      const event = readDialect(client, sent);
      const project = typeof event.cwd === "string" && event.cwd ? event.cwd : process.cwd();
      if (!(await cli.bind(project, String(sent.hook_event_name ?? event.hook_event_name)))) return;
      await cli.withWorkspace(
        async (acervo) => {
          const { reply } = await acervo.hook({ ...event, client: cli.client });
          const name = /^[A-Za-z]{1,30}$/.exec(event.hook_event_name)?.[0];
          if (name) codePath.name = reply ? `${name}-reply` : name;
          if (reply) cli.output.print(writeDialect(client, event, reply), JSON.stringify);
        },
        // A hook never acts as the person.
        { agent: cli.agent || sender, project, onProgress: undefined },
      );
    });
};
