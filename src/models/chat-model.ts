import {
  APICallError,
  generateText,
  type LanguageModelMiddleware,
  RetryError,
  wrapLanguageModel,
} from "ai";
import { AcervoError } from "../errors.js";
import type { Hint } from "../next-step.js";
import { redact, redactDeep } from "../text/secrets/secrets.js";
import { withoutKey } from "./api-key.js";
import { type ChatEndpoint, type ChatSettings, chatEndpoint } from "./chat-settings.js";
import { withDeadline } from "./deadline.js";
import { networkFault } from "./network-fault.js";
import { errorText } from "./providers/error-text.js";
import { type Model, providerModel } from "./providers/provider-model.js";
import { refusingDroppedTools } from "./tool-support.js";

export interface ChatModel {
  name: string;
  /** For the AI SDK. Never a string, which it would send to its hosted gateway. */
  model: Model;
  /** A failure of a call to the model, with its cause and next step, and without the key. */
  fault(error: unknown): ChatFault;
}

export class ChatFault extends AcervoError {
  /** Whether the endpoint refused only this request, as when it is too long. */
  readonly ofRequest: boolean;

  constructor(what: string, hint: Hint, ofRequest = false) {
    super("configuration", `The chat model ${what}.`, hint);
    this.ofRequest = ofRequest;
  }
}

const SETTINGS = {
  step: "settings",
  subject: "chat",
  advice: "Check chat.url and chat.model.",
} as const;
const KEY = "Check the key, and that chat.apiKeyEnv names the variable that holds it.";
const refusals: Record<number, [what: string, hint: Hint]> = {
  401: ["refused the key", KEY],
  403: ["refused the key", KEY],
  402: ["wants payment", "Check the account's balance."],
  404: ["was not found", SETTINGS],
  429: ["is limiting requests", "Wait a while, or check the account's quota."],
};

function faultOf({ host, key }: ChatEndpoint, thrown: unknown): ChatFault {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  if (error instanceof Error && ["AbortError", "TimeoutError"].includes(error.name)) {
    return new ChatFault(`at ${host} did not answer in time`, "Try again, or use a faster model.");
  }
  // An error inside a stream is the endpoint's own JSON, and no Error.
  if (!(error instanceof Error)) {
    return new ChatFault(
      `at ${host} failed (${withoutKey(errorText(error), key)})`,
      "Try again later.",
    );
  }
  if (!APICallError.isInstance(error) || error.statusCode === undefined) {
    const what = `at ${host} gave no answer (${withoutKey(networkFault(error), key)})`;
    return new ChatFault(what, {
      ...SETTINGS,
      advice: `See that it is running. ${SETTINGS.advice}`,
    });
  }
  const status = error.statusCode;
  const otherwise = status >= 500 ? ["failed", "Try again later."] : ["gave no usable answer"];
  const [what, hint = SETTINGS] = refusals[status] ?? otherwise;
  const said = `at ${host} ${what} (${status}: ${withoutKey(errorText(error), key)})`;
  return new ChatFault(said, hint, [400, 413, 422].includes(status));
}

/** The AI SDK prints a provider's remarks on unsupported options, and only a door may print. */
const withoutRemarks: LanguageModelMiddleware = {
  specificationVersion: "v3",
  wrapGenerate: async ({ doGenerate }) => ({ ...(await doGenerate()), warnings: [] }),
  async wrapStream({ doStream }) {
    const result = await doStream();
    const stream: typeof result.stream = result.stream.pipeThrough(
      new TransformStream({
        transform: (part, next) =>
          next.enqueue(part.type === "stream-start" ? { ...part, warnings: [] } : part),
      }),
    );
    return { ...result, stream };
  },
};

type Transform = NonNullable<LanguageModelMiddleware["transformParams"]>;
type Message = Parameters<Transform>[0]["params"]["prompt"][number];
type Part = Exclude<Message["content"], string>[number];

/** The ids that pair a call with its result look like keys, so only what is said is touched. */
function maskedPart<Kind extends Part>(part: Kind): Kind {
  // Reasoning is signed, and only returns to the model that wrote it.
  if (part.type === "reasoning") return part;
  if ("text" in part) return { ...part, text: redact(part.text).text };
  if ("input" in part) return { ...part, input: redactDeep(part.input).value };
  return "output" in part ? { ...part, output: redactDeep(part.output).value } : part;
}

function masked<Kind extends Message>(message: Kind): Kind {
  const { content } = message;
  if (typeof content === "string") return { ...message, content: redact(content).text };
  return { ...message, content: content.map((part: Part) => maskedPart(part)) };
}

/** What only looks like a secret is stored as a person typed it, and no request may carry it. */
export const withoutSecrets: LanguageModelMiddleware = {
  specificationVersion: "v3",
  transformParams: async ({ params }) => ({ ...params, prompt: params.prompt.map(masked) }),
};

/** The model that the settings name. Throws `configuration`, saying how to set one up. */
export async function chatModel(settings: ChatSettings): Promise<ChatModel> {
  const endpoint = chatEndpoint(settings);
  return {
    name: endpoint.model,
    model: wrapLanguageModel({
      model: await providerModel(endpoint),
      middleware: [withoutSecrets, withoutRemarks, refusingDroppedTools(endpoint)],
    }),
    fault: (error) => faultOf(endpoint, error),
  };
}

interface Question {
  system: string;
  prompt: string;
  /** For all attempts together. */
  timeoutMs: number;
  /** After a rate limit, a server's error or a broken connection. `Retry-After` is obeyed. */
  retries: number;
  signal: AbortSignal;
}

/** One whole reply, without the reasoning that some models put before it. */
export async function ask(chat: ChatModel, question: Question) {
  const { system, prompt, timeoutMs, retries, signal } = question;
  try {
    const { text, usage, finishReason, rawFinishReason } = await withDeadline(
      timeoutMs,
      signal,
      (abortSignal) =>
        generateText({ model: chat.model, system, prompt, maxRetries: retries, abortSignal }),
    );
    if (finishReason === "content-filter") {
      const what = `declined to answer (${withoutKey(rawFinishReason ?? finishReason, undefined)})`;
      throw new ChatFault(what, "Use another model for this text.", true);
    }
    return {
      text: text.split("</think>").at(-1) ?? "",
      inputTokens: usage.inputTokens ?? 0,
      outputTokens: usage.outputTokens ?? 0,
    };
  } catch (error) {
    throw error instanceof ChatFault ? error : chat.fault(error);
  }
}
