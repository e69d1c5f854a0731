import { AcervoError } from "../errors.js";
import type { OnProgress } from "../progress.js";
import type { Embedder } from "./embedder.js";
import type { ModelSource } from "./model-source.js";

export function localEmbedder(source: ModelSource, _onProgress?: OnProgress): Omit<Embedder, "id"> {
  const refuse = async (): Promise<never> => {
    throw new AcervoError("configuration", `${source.name} cannot be run.`, "Search by keyword.");
  };
  return { embedQuery: refuse, embedPassages: refuse };
}
