import { createOpenAICompatible, type MetadataExtractor } from "@ai-sdk/openai-compatible";
import { type JSONValue, type LanguageModelMiddleware, wrapLanguageModel } from "ai";
import * as z from "zod";
import type { Connection, Model } from "./provider-model.js";

/** What an endpoint's refusal can ask for. */
export interface Amendments {
  withoutReasoning?: boolean;
  /** DeepSeek wants the field on every assistant message, and Acervo keeps no earlier turn's. */
  withEmptyReasoning?: boolean;
}

const detail = z.record(z.string(), z.json());
const chunk = z.object({
  choices: z.array(
    z.object({
      delta: z.object({
        reasoning_content: z.string().nullish(),
        reasoning_details: z.array(detail).nullish(),
      }),
    }),
  ),
});

/** Gathers the fields that a tool loop must return: DeepSeek's reasoning, and a gateway's signed blocks. */
const reasoningFields: MetadataExtractor = {
  extractMetadata: async () => undefined,
  createStreamExtractor() {
    let content: string | undefined;
    const details: Record<string, JSONValue>[] = [];
    return {
      processChunk(raw) {
        const delta = chunk.safeParse(raw).data?.choices[0]?.delta;
        if (typeof delta?.reasoning_content === "string") {
          content = (content ?? "") + delta.reasoning_content;
        }
        for (const next of delta?.reasoning_details ?? []) {
          const last = details.at(-1);
          // A block of text comes in pieces, and its signature is for the whole.
          if (last?.type === "reasoning.text" && next.type === last.type && !last.signature) {
            Object.assign(last, next, { text: `${last.text ?? ""}${next.text ?? ""}` });
          } else details.push(next);
        }
      },
      buildMetadata: () => ({
        openaiCompatible: {
          ...(content !== undefined && { reasoning_content: content }),
          ...(details.length > 0 && { reasoning_details: details }),
        },
      }),
    };
  },
};

/** The AI SDK would send any reasoning back as `reasoning_content`, which some endpoints refuse. */
const withoutReasoningParts: LanguageModelMiddleware = {
  specificationVersion: "v3",
  transformParams: async ({ params }) => ({
    ...params,
    prompt: params.prompt.map((message) =>
      message.role === "assistant"
        ? { ...message, content: message.content.filter(({ type }) => type !== "reasoning") }
        : message,
    ),
  }),
};

export function chatCompletions(model: string, connection: Connection, wanted: Amendments): Model {
  const provider = createOpenAICompatible({
    ...connection,
    // Gemini's thought signatures are stored under the provider's name, and read back from this one.
    name: "google",
    includeUsage: true,
    metadataExtractor: reasoningFields,
    transformRequestBody: (body) => ({
      ...body,
      ...(wanted.withoutReasoning && body.tools && { reasoning_effort: "none" }),
      messages: body.messages.map((message: { role: string }) =>
        wanted.withEmptyReasoning && message.role === "assistant"
          ? { reasoning_content: "", ...message }
          : message,
      ),
    }),
  });
  return wrapLanguageModel({ model: provider(model), middleware: withoutReasoningParts });
}
