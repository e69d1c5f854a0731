import type { OnProgress } from "../progress.js";
import type { Embedder } from "./embedder.js";
import { LocalModel } from "./local-model.js";
import type { ModelSource } from "./model-source.js";

interface Shared {
  model: LocalModel;
  users: Set<{ onProgress: OnProgress | undefined }>;
}

/** Every workspace in a process shares one copy of a model and one pool of workers. */
const openModels = new Map<string, Shared>();

export function localEmbedder(source: ModelSource, onProgress?: OnProgress): Omit<Embedder, "id"> {
  const key = `${source.home}\n${source.id}`;
  const shared = openModels.get(key) ?? share(source);
  openModels.set(key, shared);
  const { model, users } = shared;
  const user = { onProgress };
  users.add(user);
  return {
    async embedQuery(text) {
      const [vector] = await model.embed([text], "query");
      if (!vector) throw new Error(`The model ${source.name} gave no vector.`);
      return vector;
    },
    embedPassages: (texts) => model.embed(texts, "passage"),
    async close() {
      if (!users.delete(user) || users.size > 0) return;
      openModels.delete(key);
      await model.close();
    },
  };
}

function share(source: ModelSource): Shared {
  const users: Shared["users"] = new Set();
  const model = new LocalModel(source, (progress) => {
    for (const listener of new Set([...users].map((user) => user.onProgress))) listener?.(progress);
  });
  return { model, users };
}
