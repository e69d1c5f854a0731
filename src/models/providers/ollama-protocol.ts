// Between OpenAI's chat completions and Ollama's /api/chat, as far as Acervo uses them.
import { randomUUID } from "node:crypto";

interface Call<Arguments> {
  id?: string;
  function: { name: string; arguments: Arguments };
}

interface CompletionRequest {
  model: string;
  stream?: boolean;
  tools?: unknown[];
  messages: {
    role: string;
    content: string | null;
    tool_calls?: Call<string>[];
    tool_call_id?: string;
  }[];
}

interface NativeReply {
  error?: string;
  message?: { content?: string; thinking?: string; tool_calls?: Call<unknown>[] };
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
}

export function nativeRequest(body: string, context: number) {
  const { model, messages, tools, stream = false }: CompletionRequest = JSON.parse(body);
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  return {
    model,
    tools,
    stream,
    messages: messages.map(({ role, content, tool_calls, tool_call_id }) => ({
      role,
      content: content ?? "",
      tool_calls: tool_calls?.map(({ id, function: { name, arguments: json } }) => ({
        id,
        function: { name, arguments: JSON.parse(json) },
      })),
      tool_call_id,
      tool_name: calls.find(({ id }) => id === tool_call_id)?.function.name,
    })),
    options: { num_ctx: context },
    // What is more than the model itself can hold is then refused or ended, and not dropped.
    truncate: false,
    shift: false,
  };
}

/** Turns each reply, or each line of a streamed one, into its counterpart. */
function translator(field: "message" | "delta") {
  let index = 0;
  return (json: string): string => {
    const { error, message, done, done_reason = "stop", ...counts }: NativeReply = JSON.parse(json);
    if (error) return JSON.stringify({ error: { message: error } });
    const tool_calls = message?.tool_calls?.map(({ id = randomUUID(), function: called }) => ({
      index: index++,
      id,
      function: { name: called.name, arguments: JSON.stringify(called.arguments ?? {}) },
    }));
    const said = { content: message?.content, reasoning: message?.thinking, tool_calls };
    const usage = { prompt_tokens: counts.prompt_eval_count, completion_tokens: counts.eval_count };
    const choice = { [field]: said, finish_reason: done ? done_reason : null };
    return JSON.stringify({ choices: [choice], ...(done && { usage }) });
  };
}

export async function asCompletion(response: Response, isStream: boolean): Promise<Response> {
  if (!isStream || !response.body)
    return new Response(translator("message")(await response.text()));
  const translate = translator("delta");
  let rest = "";
  const events = new TransformStream<string, string>({
    transform(text, next) {
      const lines = (rest + text).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.trim()) next.enqueue(`data: ${translate(line)}\n\n`);
    },
  });
  const text = response.body.pipeThrough(new TextDecoderStream());
  return new Response(text.pipeThrough(events).pipeThrough(new TextEncoderStream()));
}
