// A model that says what it is told to, in the streaming protocols of the four clients.
// A step is { say }, { shell } or { tool, input }. `tokens` is the size that it reports for the chat.

import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const SHELL = /^(bash|exec_command|shell_command|run_shell_command)$/i;
const ASKS_FOR_SUMMARY =
  /detailed summary|checkpoint compaction|<state_snapshot>|anchored summary/i;
const SUMMARY = "<summary><state_snapshot>So far, so good.</state_snapshot></summary>";

function toolsIn({ tools = [], input = [] }) {
  return [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap((tool) => {
    if (tool.type === "namespace")
      return tool.tools.map(({ name }) => ({ name, namespace: tool.name }));
    return (tool.functionDeclarations ?? [tool.function ?? tool]).map(({ name, type }) => ({
      name: name ?? type,
    }));
  });
}

const fullName = ({ namespace, name }) => (namespace ? `${namespace}.${name}` : name);

/** Codex's own models call tools from a script. */
function scriptFor({ shell, tool, input }) {
  const call = shell
    ? `tools.exec_command(${JSON.stringify({ cmd: shell })})`
    : `tools[ALL_TOOLS.find(({ name }) => /${tool}/.test(name)).name](${JSON.stringify(input)})`;
  return { namespace: "functions", name: "exec", source: `text(await ${call});` };
}

function callFor(step, tools) {
  if (step.say) return undefined;
  const offered = tools.find((tool) => step.tool && new RegExp(step.tool).test(fullName(tool)));
  if (!offered && tools.some((tool) => fullName(tool) === "functions.exec")) return scriptFor(step);
  if (step.shell) {
    const { name } = tools.find((tool) => SHELL.test(tool.name));
    const input =
      name === "exec_command"
        ? { cmd: step.shell }
        : { command: step.shell, description: "Run it" };
    return { name, input };
  }
  return { ...(offered ?? { name: step.tool }), input: step.input };
}

function* anthropic({ id, say, call, tokens }) {
  const usage = { input_tokens: tokens, output_tokens: 1 };
  yield {
    type: "message_start",
    message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage },
  };
  const content_block = call
    ? { type: "tool_use", id, name: call.name, input: {} }
    : { type: "text", text: "" };
  yield { type: "content_block_start", index: 0, content_block };
  const delta = call
    ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
    : { type: "text_delta", text: say };
  yield { type: "content_block_delta", index: 0, delta };
  yield { type: "content_block_stop", index: 0 };
  yield { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage };
  yield { type: "message_stop" };
}

function* responses({ id, say, call, tokens }) {
  const { name, namespace, input, source } = call ?? {};
  const called = source
    ? { type: "custom_tool_call", input: source }
    : { type: "function_call", arguments: JSON.stringify(input) };
  const item = call
    ? { ...called, call_id: id, name, namespace }
    : { type: "message", id, role: "assistant", content: [{ type: "output_text", text: say }] };
  yield { type: "response.created", response: { id } };
  yield { type: "response.output_item.done", item };
  const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
  yield { type: "response.completed", response: { id, usage } };
}

function* gemini({ say, call, tokens }) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: say };
  yield {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens + 1 },
  };
}

function* completions({ id, say, call, tokens }) {
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const delta = call
    ? { tool_calls: [{ index: 0, id, type: "function", function: called }] }
    : { content: say };
  yield { id, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] };
  const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  yield {
    id,
    choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }],
    usage,
  };
}

const protocols = [
  [/\/messages(\?|$)/, anthropic],
  [/\/responses/, responses],
  [/generateContent/i, gemini],
  [/\/chat\/completions/, completions],
];

/** `turns` fills with the requests that the script answered. Titles and summaries are not among them. */
export function scriptedModel(script) {
  const steps = [...script];
  const turns = [];
  let count = 0;
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    const [, protocol] = protocols.find(([path]) => path.test(request.url)) ?? [];
    if (!protocol) return response.end(JSON.stringify({ input_tokens: 100, totalTokens: 100 }));
    const tools = toolsIn(body);
    const last = JSON.stringify((body.messages ?? body.input ?? body.contents).slice(-2));
    const isAside =
      tools.length === 0 || (ASKS_FOR_SUMMARY.test(last) && !last.includes("So far, so good."));
    const step = isAside ? { say: SUMMARY } : (steps.shift() ?? { say: "The script has ended." });
    if (!isAside)
      turns.push({
        tools: tools.map(fullName),
        text: JSON.stringify({ ...body, tools: undefined }),
      });
    const id = `scripted_${process.pid}_${++count}`;
    const events = [...protocol({ tokens: 100, ...step, id, call: callFor(step, tools) })];
    if (/:generateContent/.test(request.url)) return response.end(JSON.stringify(events[0]));
    response.setHeader("content-type", "text/event-stream");
    const lines = events.map(
      (one) => `${one.type ? `event: ${one.type}\n` : ""}data: ${JSON.stringify(one)}\n\n`,
    );
    response.end(lines.join(""));
  });
  return { server, turns };
}
