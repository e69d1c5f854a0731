import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

export const DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual";

/** Raise this with any change to the prepared files or to the vectors that they give. */
const FORMAT = "v1";

/** The files of a sentence-transformers model that matter, small ones first. */
export const MODEL_FILES = [
  { name: "config.json", required: true },
  { name: "modules.json", required: false },
  { name: "1_Pooling/config.json", required: false },
  { name: "sentence_bert_config.json", required: false },
  { name: "config_sentence_transformers.json", required: false },
  { name: "tokenizer.json", required: true },
  { name: "model.safetensors", required: true },
];

interface Pin {
  revision: string;
  /** Every file that the revision has, of those that matter. */
  sha256: Record<string, string>;
}

const defaultPin: Pin = {
  revision: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
  sha256: {
    "config.json": "aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf",
    "modules.json": "21ddb3037a55ebf4549eb5c1dc44c3f28f10b56ec7f1335c92fd90e5b30d88ac",
    "1_Pooling/config.json": "7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca",
    "sentence_bert_config.json": "ed20daeb5b882c3e1f116ce7b3d53e6643d11063aa9baaa31f5ae91770cfad8f",
    "tokenizer.json": "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78",
    "model.safetensors": "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
  },
};

/** Where a local model comes from, and where its prepared form is kept. */
export interface ModelSource {
  id: string;
  /** A name on the hub, or a folder's path. */
  name: string;
  isFolder: boolean;
  pin?: Pin | undefined;
  /** This model's own folder in the user's cache. */
  home: string;
}

export function locateModel(name: string): ModelSource {
  if (isAbsolute(name)) {
    const folder = resolve(name);
    const stamps = MODEL_FILES.map((file) => stamp(join(folder, file.name)));
    const id = `${folder}@${digest(stamps.join())}/${FORMAT}`;
    return { id, name: folder, isFolder: true, home: homeOf(`folder-${digest(folder)}`) };
  }
  const pin = name === DEFAULT_MODEL ? defaultPin : undefined;
  const version = pin ? `${name}@${pin.revision.slice(0, 7)}` : name;
  const home = homeOf(version.replace(/[^\w.@-]/g, "--"));
  return { id: `${version}/${FORMAT}`, name, isFolder: false, pin, home };
}

export function modelsFolder(): string {
  const { ACERVO_MODELS_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (ACERVO_MODELS_DIR) return resolve(ACERVO_MODELS_DIR);
  const platformCaches: Record<string, string> = {
    darwin: join(homedir(), "Library", "Caches"),
    win32: LOCALAPPDATA || join(homedir(), "AppData", "Local"),
  };
  const chosen = XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : undefined;
  const cache = chosen ?? platformCaches[process.platform] ?? join(homedir(), ".cache");
  return join(cache, "acervo", "models");
}

function homeOf(slug: string): string {
  return join(modelsFolder(), `${slug}.${FORMAT}`);
}

function stamp(path: string): string {
  try {
    const { size, mtimeMs } = statSync(path);
    return `${size}:${mtimeMs}`;
  } catch {
    // Preparation reports an unreadable file. An id must exist either way.
    return "";
  }
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
