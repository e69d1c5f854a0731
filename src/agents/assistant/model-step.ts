import {
  type AssistantModelMessage,
  extractReasoningMiddleware,
  type ModelMessage,
  streamText,
  type ToolSet,
  wrapLanguageModel,
} from "ai";
import { AcervoError } from "../../errors.js";
import { ChatFault, type ChatModel } from "../../models/chat-model.js";
import { refusesTools } from "../../models/tool-support.js";
import type { CitationFilter } from "./citation-filter.js";
import type { ReplyEvent, Usage } from "./events.js";

export interface StepRequest {
  system: string;
  messages: ModelMessage[];
  tools?: ToolSet | undefined;
  /** The longest silence to wait through. */
  timeoutMs: number;
  signals: AbortSignal[];
}

export interface Step {
  text: string;
  calls: { toolCallId: string; toolName: string; input: unknown }[];
  /** The reply whole, with the reasoning and signatures that a tool loop must send back. */
  said: AssistantModelMessage;
  usage: Usage;
  cutShort: boolean;
  /** Set if the endpoint turned the request down for having tools. */
  refusal?: ChatFault;
}

export function requireRunning(signals: AbortSignal[]): void {
  if (!signals.some(({ aborted }) => aborted)) return;
  throw new AcervoError("conflict", "The reply was stopped.", "Send the message again.");
}

/** The AI SDK keeps an input that is not JSON as it came, and endpoints take back only an object. */
const asObject = (input: unknown) =>
  typeof input === "object" && input !== null && !Array.isArray(input) ? input : {};

function saidIn(messages: ModelMessage[]): AssistantModelMessage["content"] {
  const content = messages.find((message) => message.role === "assistant")?.content ?? [];
  if (typeof content === "string") return content;
  return content
    .filter((part) => part.type !== "text" || part.text.trim() !== "")
    .map((part) => (part.type === "tool-call" ? { ...part, input: asObject(part.input) } : part));
}

const shown = (delta: string): ReplyEvent[] => (delta ? [{ type: "text", delta }] : []);

/** One call to the model. It yields the text as it comes. */
export async function* modelStep(
  chat: ChatModel,
  { system, messages, tools, timeoutMs, signals }: StepRequest,
  filter: CitationFilter,
): AsyncGenerator<ReplyEvent, Step> {
  requireRunning(signals);
  const usage = { input: 0, output: 0 };
  const said: Step["said"] = { role: "assistant", content: [] };
  const step: Step = { text: "", calls: [], said, usage, cutShort: false };
  const call = new AbortController();
  const stop = () => call.abort();
  const silence = setTimeout(stop, timeoutMs);
  for (const signal of signals) signal.addEventListener("abort", stop);
  try {
    const middleware = extractReasoningMiddleware({ tagName: "think" });
    const result = streamText({
      model: wrapLanguageModel({ model: chat.model, middleware }),
      system,
      messages,
      ...(tools && { tools }),
      // A person is waiting, and is better served by the cause at once than by a silent pause.
      maxRetries: 0,
      abortSignal: call.signal,
      // Errors come as parts of the stream too. Without this the AI SDK would also print them.
      onError: () => {},
    });
    for await (const part of result.fullStream) {
      silence.refresh();
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") {
        step.text += part.text;
        yield* shown(await filter.push(part.text));
      } else if (part.type === "tool-call") {
        const { toolCallId, toolName, input } = part;
        step.calls.push({ toolCallId, toolName, input: asObject(input) });
      } else if (part.type === "finish-step") {
        const fields = part.providerMetadata?.openaiCompatible;
        if (fields) said.providerOptions = { openaiCompatible: fields };
      } else if (part.type === "finish") {
        usage.input = part.totalUsage.inputTokens ?? 0;
        usage.output = part.totalUsage.outputTokens ?? 0;
        step.cutShort = ["length", "content-filter"].includes(part.finishReason);
      }
    }
    call.signal.throwIfAborted();
    said.content = saidIn((await result.response).messages);
    yield* shown(await filter.flush());
    return step;
  } catch (error) {
    requireRunning(signals);
    if (error instanceof AcervoError) throw error;
    if (tools && refusesTools(error)) return { ...step, refusal: chat.fault(error) };
    if (call.signal.aborted) throw chat.fault(call.signal.reason);
    const fault = chat.fault(error);
    if (step.text === "") throw fault;
    const cause = fault.message.replace(/^The chat model|\.$/g, "");
    throw new ChatFault(
      `broke off in the middle of its reply: the endpoint${cause}`,
      "Send the message again.",
    );
  } finally {
    stop();
    clearTimeout(silence);
    for (const signal of signals) signal.removeEventListener("abort", stop);
  }
}
