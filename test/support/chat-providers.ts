// Routes for chat-server.ts that keep each provider's rules, and refuse in its own words.
import { isDeepStrictEqual } from "node:util";
import { getEncoding } from "js-tiktoken";
import { anthropic, openai, pieces } from "./chat-protocols.js";

const COMPLETIONS = "/v1/chat/completions";
const refusal = (message) => openai.error(400, message);
const ofAssistant = ({ messages }) => messages.filter(({ role }) => role === "assistant");

/** A protocol whose streamed replies gain what `dress` gives, which `refuses` finds by a call's id. */
function thinking(protocol, dress, refuses) {
  const issued = new Map();
  return {
    ...protocol,
    events(reply, body) {
      const dressed = { ...reply, ...dress(reply) };
      for (const { id } of reply.calls) issued.set(id, dressed);
      return protocol.events(dressed, body);
    },
    refuses: (body) => refuses(body, (id) => issued.get(id)),
  };
}

/** With tools, every assistant message needs the field, and one of this loop needs its own text. */
export const deepseek = () => ({
  [COMPLETIONS]: thinking(
    openai,
    ({ thought = "" }) => ({
      deltas: pieces(thought).map((reasoning_content) => ({ reasoning_content })),
    }),
    (body, issued) =>
      body.tools &&
      ofAssistant(body).some(
        (one) => one.reasoning_content !== (issued(one.tool_calls?.[0].id)?.thought ?? ""),
      ) &&
      refusal("The `reasoning_content` in the thinking mode must be passed back to the API."),
  ),
});

const signed = (id) => ({ google: { thought_signature: `signature of ${id}` } });
const UNSIGNED =
  "Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly.";
export const geminiError = (message = UNSIGNED) => [
  { error: { code: 400, message, status: "INVALID_ARGUMENT" } },
];

/** The first call of a step is signed. Calls have no index, and the step ends as any other. */
export const gemini = () => ({
  [COMPLETIONS]: {
    ...openai,
    events({ calls, ...reply }, body) {
      const deltas = calls.map(({ id, name, input }, at) => {
        const call = { id, type: "function", function: { name, arguments: JSON.stringify(input) } };
        return { tool_calls: [{ ...call, ...(at === 0 && { extra_content: signed(id) }) }] };
      });
      return openai.events({ ...reply, deltas, calls: [], finish: "stop" }, body);
    },
    refuses: (body) =>
      ofAssistant(body).some(
        ({ tool_calls: [first] = [] }) =>
          first && !isDeepStrictEqual(first.extra_content, signed(first.id)),
      ) && geminiError(),
  },
});

const details = ({ thought = "", number }) => [
  { type: "reasoning.text", index: 0, text: thought, signature: `signature ${number}` },
  { type: "reasoning.encrypted", index: 1, data: `sealed ${number}` },
];

/** A gateway such as OpenRouter carries signatures in `reasoning_details`. */
export const gateway = () => ({
  [COMPLETIONS]: thinking(
    openai,
    (reply) => {
      const [{ text, signature, ...block }, sealed] = details(reply);
      const parts = [
        ...pieces(text).map((text) => ({ ...block, text })),
        { ...block, text: "", signature },
        sealed,
      ];
      return { deltas: parts.map((part) => ({ reasoning_details: [part] })) };
    },
    (body, issued) =>
      ofAssistant(body).some(
        ({ tool_calls, reasoning_details }) =>
          tool_calls && !isDeepStrictEqual(reasoning_details, details(issued(tool_calls[0].id))),
      ) && refusal(UNSIGNED),
  ),
});

/** Some hosts send `reasoning`, and take no `reasoning_content`. */
export const strictHost = () => ({
  [COMPLETIONS]: thinking(
    openai,
    ({ thought = "" }) => ({ deltas: [{ reasoning: thought }] }),
    (body) =>
      ofAssistant(body).some((message) => "reasoning_content" in message) &&
      refusal("property 'reasoning_content' is unsupported"),
  ),
});

/** A thinking block comes back first and unchanged. */
export const claude = () => ({
  "/v1/messages": thinking(
    anthropic,
    ({ thought = "", number }) => ({
      blocks: [{ type: "thinking", thinking: thought, signature: `signature ${number}` }],
    }),
    (body, issued) =>
      ofAssistant(body).some(({ content }) => {
        const call = content.find(({ type }) => type === "tool_use");
        return call && !isDeepStrictEqual(content[0], issued(call.id).blocks[0]);
      }) &&
      anthropic.error(400, "`thinking` blocks in the latest assistant message cannot be modified."),
  ),
});

function responseEvents({ text, calls, usage, number }, { model, include = [] }) {
  const isSealed = include.includes("reasoning.encrypted_content");
  const sealed = isSealed ? { encrypted_content: `sealed call_${number}_0` } : {};
  const items = [
    { type: "reasoning", id: `rs_${number}`, summary: [], ...sealed },
    ...(text ? [{ type: "message", id: `msg_${number}` }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: JSON.stringify(input),
      status: "completed",
    })),
  ];
  const counted = { input_tokens: usage.input, output_tokens: usage.output };
  return [
    { type: "response.created", response: { id: `resp_${number}`, created_at: 1, model } },
    ...items.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item },
      ...pieces(item.type === "message" ? text : "").map((delta) => ({
        type: "response.output_text.delta",
        item_id: item.id,
        delta,
      })),
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.completed", response: { usage: counted } },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}

const responses = {
  name: "responses",
  error: openai.error,
  events: responseEvents,
  results: ({ input }) =>
    input
      .filter(({ type }) => type === "function_call_output")
      .map(({ call_id, output }) => ({ id: call_id, text: output })),
  refuses: ({ input }) =>
    input.some(
      ({ type, call_id }) =>
        type === "function_call" &&
        !input.some((item) => item.encrypted_content === `sealed ${call_id.replace(/\d+$/, "0")}`),
    ) &&
    refusal("Item of type 'function_call' was provided without its required 'reasoning' item."),
};

export const gptWithoutResponses = () => ({
  [COMPLETIONS]: {
    ...openai,
    refuses: ({ tools, reasoning_effort }) =>
      tools &&
      reasoning_effort !== "none" &&
      refusal(
        "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
      ),
  },
});

export const gpt = () => ({ ...gptWithoutResponses(), "/v1/responses": responses });

let encoding: ReturnType<typeof getEncoding> | undefined;

export function tokensIn({ messages, tools = [] }) {
  encoding ??= getEncoding("o200k_base");
  const texts = messages.map(
    ({ content, tool_calls = "" }) => content + JSON.stringify(tool_calls),
  );
  return encoding.encode([JSON.stringify(tools), ...texts].join("\n")).length;
}

const nativeReply = ({ text, calls, finish, usage }) => ({
  message: {
    role: "assistant",
    content: text,
    tool_calls: calls.map(({ name, input }) => ({ function: { name, arguments: input } })),
  },
  done: true,
  done_reason: finish === "length" ? "length" : "stop",
  prompt_eval_count: usage.input,
  eval_count: usage.output,
});

/**
 * Ollama's context is 4,096 tokens unless its own API asks for more, and never more than `most`.
 * It takes a longer request without a word, which `dropped` then holds the size of.
 */
export function ollama({ most = 131_072, loaded = [] } = {}) {
  const dropped = [];
  function fit(body, context, refuses) {
    const tokens = tokensIn(body);
    if (tokens <= Math.min(context, most)) return undefined;
    if (refuses) return { error: "the input length exceeds the context length" };
    dropped.push(tokens);
  }
  const native = {
    name: "ollama",
    error: (_, error) => ({ error }),
    results: ({ messages }) =>
      messages
        .filter(({ role }) => role === "tool")
        .map((one) => ({ id: one.tool_name, text: one.content })),
    refuses(body) {
      const calls = body.messages.flatMap(({ tool_calls = [] }) => tool_calls);
      if (calls.some((call) => typeof call.function.arguments !== "object")) {
        return { error: "cannot unmarshal string into Go struct field arguments" };
      }
      return fit(body, body.options?.num_ctx ?? 4096, body.truncate === false);
    },
    whole: nativeReply,
    events(reply) {
      const lines = pieces(reply.text).map((content) => ({ message: { content }, done: false }));
      const all = [...lines, nativeReply({ ...reply, text: "" })];
      // In pieces that end anywhere.
      return all
        .map((line) => `${JSON.stringify(line)}\n`)
        .join("")
        .match(/.{1,50}/gsu);
    },
  };
  const routes = {
    [COMPLETIONS]: { ...openai, refuses: (body) => fit(body, 4096, false) },
    "/api/ps": { get: () => ({ models: loaded }) },
    "/api/chat": native,
  };
  return { routes, dropped };
}
