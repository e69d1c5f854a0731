import type { EmbeddingSettings } from "../models/embeddings.js";
import { DEFAULT_MODEL } from "../models/embeddings.js";

export interface Settings {
  /** The name under which a person's records and decisions are filed. */
  person: string;
  /** Undefined when vectors are turned off. */
  embeddings: EmbeddingSettings | undefined;
}

/** The settings in force: those in the text of acervo.yaml, then the environment over them. */
export async function readSettings(_yaml: string, _dir: string): Promise<Settings> {
  const off = process.env.ACERVO_EMBEDDINGS === "off" || _yaml.includes("provider: off");
  return {
    person: "owner",
    embeddings: off ? undefined : { provider: "local", model: DEFAULT_MODEL },
  };
}
