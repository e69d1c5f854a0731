import { APICallError, type LanguageModelMiddleware, wrapLanguageModel } from "ai";
import type { ChatEndpoint } from "../chat-settings.js";
import { type Amendments, chatCompletions } from "./chat-completions.js";
import { withOllamaContext } from "./ollama.js";
import type { Connection, Model } from "./provider-model.js";

interface Dialect extends Amendments {
  viaResponses?: boolean;
}

const forResponses: LanguageModelMiddleware = {
  specificationVersion: "v3",
  transformParams: async ({ params }) => ({
    ...params,
    // This API otherwise keeps each chat, and makes every optional input of a tool required.
    providerOptions: { openai: { store: false, forceReasoning: true } },
    tools: (params.tools ?? []).map((tool) => ({ ...tool, strict: false })),
  }),
};

async function responses(name: string, connection: Connection): Promise<Model> {
  const { createOpenAI } = await import("@ai-sdk/openai");
  const model = createOpenAI(connection).responses(name);
  return wrapLanguageModel({ model, middleware: forResponses });
}

/** What to try after a refusal that says how to do better. No change is made twice. */
function mended(tried: Dialect, error: unknown): Dialect | undefined {
  if (!APICallError.isInstance(error)) return undefined;
  const { statusCode = 0, responseBody: said = "" } = error;
  if (tried.viaResponses) {
    // A gateway may pass on OpenAI's advice, and lack that API itself.
    const isMissing = [404, 405, 501].includes(statusCode);
    return isMissing ? { ...tried, viaResponses: false, withoutReasoning: true } : undefined;
  }
  if (![400, 404, 422].includes(statusCode)) return undefined;
  if (/v1\\?\/responses/.test(said) && !tried.withoutReasoning)
    return { ...tried, viaResponses: true };
  if (said.includes("reasoning_content") && !tried.withEmptyReasoning) {
    return { ...tried, withEmptyReasoning: true };
  }
  return undefined;
}

/** Behind a gateway neither the host nor the model's name tells who answers, so its refusals do. */
export function openaiCompatible(endpoint: ChatEndpoint, connection: Connection): Model {
  const roomy = { ...connection, fetch: withOllamaContext(endpoint, connection.fetch) };
  let known: Dialect = {};

  async function call<Result>(
    run: (model: Model) => PromiseLike<Result>,
    dialect = known,
  ): Promise<Result> {
    const model = dialect.viaResponses
      ? await responses(endpoint.model, connection)
      : chatCompletions(endpoint.model, roomy, dialect);
    try {
      const result = await run(model);
      known = dialect;
      return result;
    } catch (error) {
      const next = mended(dialect, error);
      if (!next) throw error;
      return call(run, next);
    }
  }

  return {
    specificationVersion: "v3",
    provider: endpoint.provider,
    modelId: endpoint.model,
    supportedUrls: {},
    doGenerate: (params) => call((model) => model.doGenerate(params)),
    doStream: (params) => call((model) => model.doStream(params)),
  };
}
