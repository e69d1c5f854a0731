import { join } from "node:path";
import { AcervoError } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { DOWNLOAD_HINT, download } from "./download.js";
import { readModelConfig } from "./model-config.js";
import { MODEL_FILES, type ModelSource } from "./model-source.js";

/** A search is waiting to fall back to keywords, so a hub that is out of reach must show fast. */
const FIRST_ANSWER_MS = 5000;
const STALL_SECONDS = 10;
const REPORT_EVERY_MS = 100;
const NAME_HINT =
  "Name a public sentence-transformers model as owner/name, or give its folder's absolute path.";

/** Downloads a model's files from huggingface.co, or from the mirror at HF_ENDPOINT. */
export async function fetchModel(source: ModelSource, folder: string, onProgress: OnProgress) {
  const { name, pin } = source;
  if (!/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(name)) {
    const message = `${JSON.stringify(name)} is not the name of an embedding model.`;
    throw new AcervoError("configuration", message, NAME_HINT);
  }
  const hub = hubUrl();
  // Some mirrors hold only the main branch. The checksums decide whether its files will do.
  const revisions = pin ? [pin.revision, "main"] : ["main"];
  const stallMs = (Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || STALL_SECONDS) * 1000;
  const files = MODEL_FILES.filter((file) => !pin || file.name in pin.sha256);

  for (const file of files) {
    const isWeights = file.name === "model.safetensors";
    // An unsupported model is refused before its weights are fetched.
    if (isWeights) readModelConfig(folder);
    const request = {
      path: join(folder, file.name),
      sha256: pin?.sha256[file.name],
      patienceMs: file === files[0] ? Math.min(FIRST_ANSWER_MS, stallMs) : stallMs,
      ...(isWeights && { onBytes: reporter(onProgress) }),
    };
    let found = false;
    for (const revision of revisions) {
      const url = `${hub}/${name}/resolve/${revision}/${file.name}`;
      found ||= await download({ ...request, url });
    }
    if (!found && (file.required || pin)) {
      const message = `${hub} does not offer ${file.name} of the embedding model ${name}.`;
      throw new AcervoError("configuration", message, pin ? DOWNLOAD_HINT : NAME_HINT);
    }
  }
}

function hubUrl(): string {
  const endpoint = process.env.HF_ENDPOINT || "https://huggingface.co";
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password) {
    const message = "HF_ENDPOINT must be an http or https URL with no user or password.";
    throw new AcervoError("configuration", message, "Correct it or unset it.");
  }
  return url.origin + url.pathname.replace(/\/$/, "");
}

function reporter(onProgress: OnProgress): (done: number, total: number) => void {
  let reportedAt = 0;
  return (done, total) => {
    if (done < total && Date.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = Date.now();
    onProgress({ task: "Downloading the embedding model", done, total, unit: "bytes" });
  };
}
