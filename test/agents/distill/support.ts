import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chatServer } from "../../support/chat-server.js";
import { commandLine } from "../../support/cli.js";
import { repository, tempFolder, writeFile } from "../../support/workspace.js";

export const FOUND = "The tests need the queue emulator on port 4566.";
export const POINT = { text: "Tests need the queue emulator on port 4566", quote: FOUND };
export const reply = (memories = [], lessons = []) => JSON.stringify({ memories, lessons });
export const sent = ({ body }) => body.messages.map(({ content }) => content).join("\n");

/** A transcript of Claude Code, in which the person and the agent take turns. */
export function transcriptOf(cwd, id, texts, day = "2026-03-12") {
  const lines = texts.map((content, at) => {
    const type = at % 2 === 0 ? "user" : "assistant";
    const timestamp = `${day}T10:00:0${at}Z`;
    const line = { type, uuid: `u${at}`, sessionId: id, cwd, timestamp };
    return `${JSON.stringify({ ...line, message: { role: type, content } })}\n`;
  });
  return writeFile(tempFolder(), `${id}.jsonl`, lines.join(""));
}

/** A person with a project, whose chat model follows `script` if there is one. */
export async function person(script?, env = {}) {
  const cli = commandLine();
  const project = repository();
  const options = { env: { XDG_STATE_HOME: join(cli.home, "state"), ...env } };
  const json = (...args) => cli.json(args, options);
  const model = script && (await chatServer(script));
  if (model) {
    await json("config", "set", "chat.model", "scripted");
    await json("config", "set", "chat.url", `${model.url}/v1`);
  }
  function hook(id, event, ...args) {
    const input = JSON.stringify({ session_id: id, cwd: project, ...event });
    return cli.text(["hook", "--as", "claude-code", ...args], { ...options, input });
  }
  const ending = (path) => ({ hook_event_name: "SessionEnd", transcript_path: path });
  return {
    cli,
    project,
    model,
    json,
    hook,
    ending,
    text: (...args) => cli.text(args, options),
    failure: (...args) => cli.failure(args, options),
    end: (id, texts, day?) => hook(id, ending(transcriptOf(project, id, texts, day))),
    waiting: async () => (await json("review", "--list")).items,
  };
}

/** A program of this name, first on the PATH. It notes each call, and prints the output whose key starts its arguments. */
export function standIn(name, outputs, exitCode = 0) {
  const folder = tempFolder();
  const log = join(folder, "calls.jsonl");
  writeFileSync(
    join(folder, name),
    `#!${process.execPath}
const fs = require("node:fs");
const args = process.argv.slice(2);
const call = { args, stdin: fs.readFileSync(0, "utf8"), cwd: process.cwd(), env: process.env };
fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(call) + "\\n");
const outputs = Object.entries(${JSON.stringify(outputs)});
for (const line of outputs.find(([start]) => args.join(" ").startsWith(start))[1]) console.log(JSON.stringify(line));
process.exitCode = ${exitCode};
`,
  );
  chmodSync(join(folder, name), 0o755);
  const lines = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  return {
    env: { PATH: folder + delimiter + process.env.PATH },
    calls: () => lines().map((line) => JSON.parse(line)),
  };
}
