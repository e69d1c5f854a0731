// OpenCode has plugins in place of hooks. This one sends Acervo's hook the events that other clients do.
// `acervo connect` puts COMMAND, the hook's program and arguments, above this text.

import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const LIMITS = { timeout: 10_000, windowsHide: true };

export const Acervo = async ({ directory }) => {
  const [program, ...args] = COMMAND;
  const headless = process.argv.includes("run");
  const eventOf = (name, id, more) =>
    JSON.stringify({
      hook_event_name: name,
      session_id: id,
      cwd: directory,
      headless,
      ...more,
    });

  /** What the hook adds. A hook that fails costs the chat nothing else. */
  const added = (name, id, more) =>
    new Promise((resolve) => {
      const child = execFile(program, args, LIMITS, (error, reply) => {
        resolve(error || !reply ? "" : JSON.parse(reply).hookSpecificOutput?.additionalContext);
      });
      child.stdin.on("error", () => resolve("")).end(eventOf(name, id, more));
    });

  const briefs = new Map();
  function briefOf(id) {
    if (!briefs.has(id)) briefs.set(id, added("SessionStart", id));
    return briefs.get(id);
  }

  // Each chat is kept as `opencode export` would give it, since `opencode run` exits without waiting for a request.
  const chats = new Map();
  function chatOf(id) {
    if (!chats.has(id)) chats.set(id, { info: { id, directory }, messages: new Map() });
    return chats.get(id);
  }
  function messageOf(chat, id) {
    const { messages } = chatOf(chat);
    if (!messages.has(id)) messages.set(id, { info: { id }, parts: new Map() });
    return messages.get(id);
  }

  let folder;
  function send(name, id) {
    const { info, messages } = chatOf(id);
    if (messages.size === 0) return;
    folder ??= mkdtempSync(join(tmpdir(), "acervo-opencode-"));
    const transcript_path = join(folder, `${encodeURIComponent(id)}.json`);
    const said = [...messages.values()].map((one) => ({ ...one, parts: [...one.parts.values()] }));
    writeFileSync(transcript_path, JSON.stringify({ info, messages: said }));
    // No reply is passed on, so none must ask the agent for more.
    const input = eventOf(name, id, { transcript_path, stop_hook_active: true });
    spawnSync(program, args, { ...LIMITS, input });
    rmSync(transcript_path, { force: true });
  }

  function end() {
    for (const id of chats.keys()) send("SessionEnd", id);
    chats.clear();
    if (folder) rmSync(folder, { recursive: true, force: true });
    folder = undefined;
  }
  process.once("exit", end);

  const events = {
    "session.updated": ({ info }) => Object.assign(chatOf(info.id), { info }),
    "message.updated": ({ info }) => Object.assign(messageOf(info.sessionID, info.id), { info }),
    "message.part.updated"({ part }) {
      const { input, status, metadata, error } = part.state ?? {};
      const state = part.state && { input, status, metadata: { exit: metadata?.exit } };
      const { parts } = messageOf(part.sessionID, part.messageID);
      // A tool that throws never reaches `tool.execute.after`.
      if (status === "error" && parts.get(part.id)?.state.status !== status) {
        added("PostToolUseFailure", part.sessionID, {
          tool_name: part.tool,
          tool_input: input,
          error,
        });
      }
      if (["text", "tool"].includes(part.type)) parts.set(part.id, { ...part, state });
    },
    "session.compacted": ({ sessionID }) => briefs.delete(sessionID),
    "session.idle": ({ sessionID }) => send("Stop", sessionID),
  };

  return {
    dispose: async () => end(),
    event: async ({ event }) => void events[event.type]?.(event.properties),
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const isTitle = system[0]?.startsWith("You are a title generator");
      const brief = sessionID && !isTitle && (await briefOf(sessionID));
      if (brief) system.push(brief);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      await briefOf(sessionID);
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const prompt = typed.map((part) => part.text).join("\n");
      const text = await added("UserPromptSubmit", sessionID, { prompt });
      // Parts are read in the order of their ids.
      const id = `${parts.at(-1)?.id}a`;
      if (text)
        parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text });
    },
    async "tool.execute.after"({ tool, sessionID, args: tool_input }, result) {
      const tool_response = { message: result.output, exit_code: result.metadata?.exit };
      const text = await added("PostToolUse", sessionID, {
        tool_name: tool,
        tool_input,
        tool_response,
      });
      if (text && typeof result.output === "string") result.output += `\n\n${text}`;
    },
  };
};
