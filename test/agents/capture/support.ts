import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace, repository, tempFolder } from "../../support/workspace.js";

/** A transcript of Claude Code that grows by a turn at a time. */
export function growingTranscript(cwd, sessionId, fields = {}) {
  const path = join(tempFolder(), `${sessionId}.jsonl`);
  let count = 0;
  const add = (type, content, timestamp) => {
    const place = { uuid: `u${count++}`, sessionId, cwd, timestamp, ...fields };
    appendFileSync(
      path,
      `${JSON.stringify({ type, ...place, message: { role: type, content } })}\n`,
    );
  };
  const turn = (prompt, { tools = [], at = new Date().toISOString() } = {}) => {
    add("user", prompt, at);
    const calls = tools.map((name) => ({ type: "tool_use", name, input: {} }));
    add("assistant", [...calls, { type: "text", text: "We always do it that way here." }], at);
  };
  return { path, turn };
}

/** A person, and their chats with a trusted Claude Code in one repository. */
export async function atWork(options = {}) {
  const project = repository();
  const person = await openWorkspace({ project, ...options });
  await person.brains.trust("claude-code");
  const agent = person.as("claude-code");
  const chat = (session_id, fields = {}) => {
    const { path, turn } = growingTranscript(project, session_id, fields);
    const send = (hook_event_name, more = {}) =>
      agent.hook({ hook_event_name, session_id, transcript_path: path, ...more });
    const type = async (prompt, more = {}) => {
      await send("UserPromptSubmit", { prompt });
      turn(prompt, more);
    };
    const say = (prompt, more = {}) => type(prompt, more).then(() => send("Stop"));
    return { send, type, say };
  };
  const inbox = async () => (await person.review.list({ limit: 100 })).items;
  const waiting = async () => (await inbox()).map(({ text }) => text);
  return { person, agent, project, chat, inbox, waiting };
}
