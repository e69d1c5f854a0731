import type { OnProgress } from "../progress.js";
import type { Embedder } from "./embedder.js";
import { prefixesOf } from "./embedding-prefixes.js";
import { locateModel } from "./model-source.js";

export { DEFAULT_MODEL } from "./model-source.js";

export interface EmbeddingSettings {
  provider: "local" | "openai";
  /** A name on the model hub, an absolute path to a model's folder, or the endpoint's model. */
  model: string;
  url?: string | undefined;
  /** The environment variable that holds the endpoint's key. */
  apiKeyEnv?: string | undefined;
}

/** Nothing is downloaded or loaded until the first text is embedded. */
export function createEmbedder(settings: EmbeddingSettings, onProgress?: OnProgress): Embedder {
  if (settings.provider === "openai") {
    // Ids are stored and shown, so the parts of a URL that can hold a credential stay out.
    const url = URL.canParse(settings.url ?? "") ? new URL(settings.url ?? "") : undefined;
    const place = url ? `@${url.host}${url.pathname.replace(/\/(embeddings\/?)?$/, "")}` : "";
    // Vectors that were made without the prefix must be made again.
    const prefix = prefixesOf(settings.model).passage.replace(/(\w+): /, "+$1");
    return lazyEmbedder(`${settings.model}${place}${prefix}`, async () => {
      const { endpointEmbedder } = await import("./endpoint-embedder.js");
      return endpointEmbedder(settings);
    });
  }
  const source = locateModel(settings.model);
  return lazyEmbedder(source.id, async () => {
    const { localEmbedder } = await import("./local-embedder.js");
    return localEmbedder(source, onProgress);
  });
}

/** Looks only at the disk, and loads no model. */
export async function modelState(settings: EmbeddingSettings): Promise<{
  state: "ready" | "not-downloaded" | "damaged" | "remote";
  path?: string;
  detail?: string;
}> {
  if (settings.provider === "openai") return { state: "remote" };
  const { preparedState } = await import("./prepared-model.js");
  return preparedState(locateModel(settings.model));
}

function lazyEmbedder(id: string, load: () => Promise<Omit<Embedder, "id">>): Embedder {
  let loaded: ReturnType<typeof load> | undefined;
  const embedder = () => {
    loaded ??= load();
    return loaded;
  };
  return {
    id,
    embedQuery: async (text) => (await embedder()).embedQuery(text),
    embedPassages: async (texts, onRefused) =>
      texts.length ? (await embedder()).embedPassages(texts, onRefused) : [],
    async close() {
      const closing = loaded;
      loaded = undefined;
      await (await closing)?.close?.();
    },
  };
}
