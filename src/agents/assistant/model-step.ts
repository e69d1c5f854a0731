import {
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
  usage: Usage;
  cutShort: boolean;
  /** The endpoint turned the request down for having tools. */
  refusedTools: boolean;
}

export function requireRunning(signals: AbortSignal[]): void {
  if (!signals.some(({ aborted }) => aborted)) return;
  throw new AcervoError("conflict", "The reply was stopped.", "Send the message again.");
}

/** An error inside a stream is the endpoint's own JSON, and no Error. */
function faultOf(chat: ChatModel, error: unknown): AcervoError {
  return chat.fault(error instanceof Error ? error : new Error(Object(error).message ?? error));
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
  const step: Step = { text: "", calls: [], usage, cutShort: false, refusedTools: false };
  const call = new AbortController();
  const stop = () => call.abort();
  const silence = setTimeout(stop, timeoutMs);
  for (const signal of signals) signal.addEventListener("abort", stop);
  try {
    const middleware = extractReasoningMiddleware({ tagName: "think" });
    const { fullStream } = streamText({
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
    for await (const part of fullStream) {
      silence.refresh();
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") {
        step.text += part.text;
        yield* shown(await filter.push(part.text));
      } else if (part.type === "tool-call") {
        const { toolCallId, toolName, input } = part;
        step.calls.push({ toolCallId, toolName, input: typeof input === "object" ? input : {} });
      } else if (part.type === "finish") {
        usage.input = part.totalUsage.inputTokens ?? 0;
        usage.output = part.totalUsage.outputTokens ?? 0;
        step.cutShort = ["length", "content-filter"].includes(part.finishReason);
      }
    }
    call.signal.throwIfAborted();
    yield* shown(await filter.flush());
    return step;
  } catch (error) {
    requireRunning(signals);
    if (error instanceof AcervoError) throw error;
    if (tools && refusesTools(error)) return { ...step, refusedTools: true };
    if (call.signal.aborted) throw chat.fault(call.signal.reason);
    const fault = faultOf(chat, error);
    if (step.text === "") throw fault;
    const broken = new ChatFault("broke off in the middle of its reply", "Send the message again.");
    throw Object.assign(broken, { cause: fault });
  } finally {
    stop();
    clearTimeout(silence);
    for (const signal of signals) signal.removeEventListener("abort", stop);
  }
}
