import type { HookEvent } from "../../../index.js";
import { limits } from "../../../limits.js";
import { OWN_RUN_VARIABLE } from "../../../own-runs.js";
import type { Define } from "../cli.js";
import { codePath } from "../code-path.js";
import { readText } from "../read-text.js";
import { invalid, parseJson } from "../values.js";

const HINT = "An agent's client runs this command. `acervo connect` sets that up.";

async function readEvent(): Promise<HookEvent> {
  if (process.stdin.isTTY) throw invalid("The hook reads an event from stdin.", HINT);
  const event = parseJson(await readText("-", limits.hookEventBytes), "The event");
  if (typeof event === "object" && event !== null) return event as HookEvent;
  throw invalid("The event is not a JSON object.", HINT);
}

/** A hook never acts as the person. Only Gemini CLI dates its events, and only Codex numbers turns. */
function clientOf({ timestamp, turn_id, transcript_path }: HookEvent): string {
  if (timestamp !== undefined) return "gemini";
  const isCodex = turn_id !== undefined || /[/\\]rollout-[^/\\]*$/.test(String(transcript_path));
  return isCodex ? "codex" : "claude-code";
}

export const hook: Define = (command, cli) => {
  command
    .addHelpText("after", "\nIt reads the client's event as JSON on stdin, and always exits 0.")
    .action(async () => {
      const event = await readEvent();
      if (process.env[OWN_RUN_VARIABLE]) return;
      const project = typeof event.cwd === "string" && event.cwd ? event.cwd : process.cwd();
      await cli.withWorkspace(
        async (acervo) => {
          const { reply } = await acervo.hook(event);
          const name = /^[A-Za-z]{1,30}$/.exec(event.hook_event_name)?.[0];
          if (name) codePath.name = reply ? `${name}-reply` : name;
          if (reply) cli.output.print(reply, JSON.stringify);
        },
        { agent: cli.agent || clientOf(event), project, onProgress: undefined },
      );
    });
};
