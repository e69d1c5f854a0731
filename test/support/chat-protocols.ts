// How chat-server.ts writes a reply in each wire protocol, and finds the tool results in a request.

/** Short pieces, so that a client must put words and JSON together again. */
export const pieces = (text) => text.match(/.{1,7}/gsu) ?? [];

const textOf = (content = "") =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");

const openaiFinish = {
  stop: "stop",
  tools: "tool_calls",
  length: "length",
  filter: "content_filter",
};

const openaiHead = (object, { model }) => ({ id: "chatcmpl-1", object, created: 1, model });

const openaiUsage = ({ input, output }) => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
});

const openaiCall = ({ id, name }, json) => ({
  id,
  type: "function",
  function: { name, arguments: json },
});

export const openai = {
  name: "openai",
  error: (status, message) => ({
    error: { message, type: status < 500 ? "invalid_request_error" : "server_error", code: null },
  }),
  results: ({ messages }) =>
    messages
      .filter(({ role }) => role === "tool")
      .map(({ tool_call_id, content }) => ({ id: tool_call_id, text: textOf(content) })),

  whole({ text, calls, finish, usage }, body) {
    const tool_calls = calls.map((call) => openaiCall(call, JSON.stringify(call.input)));
    const message = {
      role: "assistant",
      content: text || null,
      ...(calls.length > 0 && { tool_calls }),
    };
    return {
      ...openaiHead("chat.completion", body),
      choices: [{ index: 0, message, finish_reason: openaiFinish[finish] }],
      usage: openaiUsage(usage),
    };
  },

  events({ text, calls, finish, usage, deltas = [] }, body) {
    const head = openaiHead("chat.completion.chunk", body);
    const chunk = (delta, finish_reason = null) => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const callChunks = (call, index) => [
      chunk({ tool_calls: [{ index, ...openaiCall(call, "") }] }),
      ...pieces(JSON.stringify(call.input)).map((piece) =>
        chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ];
    const chunks = [
      chunk({ role: "assistant", content: "" }),
      ...deltas.map((delta) => chunk(delta)),
      ...pieces(text).map((content) => chunk({ content })),
      ...calls.flatMap(callChunks),
      chunk({}, openaiFinish[finish]),
    ];
    // As with the real API, a stream reports its usage only when asked to.
    if (body.stream_options?.include_usage) {
      chunks.push({ ...head, choices: [], usage: openaiUsage(usage) });
    }
    return [...chunks.map((data) => JSON.stringify(data)), "[DONE]"].map(
      (data) => `data: ${data}\n\n`,
    );
  },
};

const anthropicFinish = { stop: "end_turn", tools: "tool_use", length: "max_tokens" };

const anthropicErrors = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function blockEvents(block, index) {
  if (block.type === "thinking") {
    const { thinking, signature } = block;
    return [
      { type: "content_block_start", index, content_block: { type: "thinking", thinking: "" } },
      { type: "content_block_delta", index, delta: { type: "thinking_delta", thinking } },
      { type: "content_block_delta", index, delta: { type: "signature_delta", signature } },
      { type: "content_block_stop", index },
    ];
  }
  const isText = block.type === "text";
  const deltas = isText
    ? pieces(block.text).map((text) => ({ type: "text_delta", text }))
    : pieces(JSON.stringify(block.input)).map((partial_json) => ({
        type: "input_json_delta",
        partial_json,
      }));
  const content_block = { ...block, ...(isText ? { text: "" } : { input: {} }) };
  return [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

export const anthropic = {
  name: "anthropic",
  error: (status, message) => ({
    type: "error",
    error: { type: anthropicErrors[status] ?? "api_error", message },
  }),
  results: ({ messages }) =>
    messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result")
      .map(({ tool_use_id, content, is_error }) => ({
        id: tool_use_id,
        text: textOf(content),
        ...(is_error && { isError: true }),
      })),

  whole: ({ number, text, calls, finish, usage, blocks = [] }, { model }) => ({
    id: `msg_${number}`,
    type: "message",
    role: "assistant",
    model,
    content: [
      ...blocks,
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(({ id, name, input }) => ({ type: "tool_use", id, name, input })),
    ],
    stop_reason: anthropicFinish[finish],
    stop_sequence: null,
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  }),

  events(reply, body) {
    const whole = anthropic.whole(reply, body);
    const { content, stop_reason, usage } = whole;
    const start = { content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    return [
      { type: "message_start", message: { ...whole, ...start } },
      { type: "ping" },
      ...content.flatMap(blockEvents),
      {
        type: "message_delta",
        delta: { stop_reason, stop_sequence: null },
        usage: { output_tokens: usage.output_tokens },
      },
      { type: "message_stop" },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  },
};
