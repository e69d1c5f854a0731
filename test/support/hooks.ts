import { expect } from "vitest";
import { commandLine } from "./cli.js";
import { tempFolder, writeFile } from "./workspace.js";

/** A chat of a client that sends its events to the real hook command. */
export function chat(dir, cwd, id, { agent = "claude-code", ...fields } = {}) {
  const cli = commandLine();
  return async (hook_event_name, more = {}) => {
    const input = JSON.stringify({ session_id: id, cwd, hook_event_name, ...fields, ...more });
    const { code, stdout, stderr } = await cli.run(["hook", "--as", agent, "--dir", dir], {
      input,
    });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    return stdout === "" ? undefined : JSON.parse(stdout);
  };
}

export const added = (reply) => reply?.hookSpecificOutput.additionalContext ?? "";

/** A transcript of Claude Code: a prompt, and then a call to each of the tools. */
export function transcript(cwd, id, prompt, tools = []) {
  const calls = tools.map((name, at) => [{ type: "tool_use", id: `t${at}`, name, input: {} }]);
  const lines = [prompt, ...calls].map((content, at) => {
    const type = at === 0 ? "user" : "assistant";
    const place = {
      uuid: `u${at}`,
      parentUuid: at === 0 ? null : `u${at - 1}`,
      sessionId: id,
      cwd,
    };
    const timestamp = `2026-03-12T10:00:0${at}Z`;
    return `${JSON.stringify({ type, ...place, timestamp, message: { role: type, content } })}\n`;
  });
  return writeFile(tempFolder(), `${id}.jsonl`, lines.join(""));
}
