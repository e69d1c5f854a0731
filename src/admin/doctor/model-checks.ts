import type { Session } from "../../core/access/session.js";
import { visibleVectors } from "../../core/indexing/visible-index.js";
import { chatState } from "../../models/chat-settings.js";
import { DEFAULT_MODEL, type EmbeddingSettings, modelState } from "../../models/embeddings.js";
import { type Finding, failed, ok, warning } from "./finding.js";

function checkEndpoint({ url, model, apiKeyEnv }: EmbeddingSettings): Finding {
  if (!url)
    return failed("The endpoint has no address.", { step: "set", subject: "embeddings.url" });
  if (apiKeyEnv && !process.env[apiKeyEnv]) {
    return failed("The environment variable that embeddings.apiKeyEnv names is not set.", {
      step: "set",
      subject: "embeddings.apiKeyEnv",
      advice: "Set it to the endpoint's key, or name another.",
    });
  }
  if (model !== DEFAULT_MODEL) return ok(`${model} at ${url}, which this check does not call.`);
  return warning(`The endpoint will be asked for the default model, ${model}.`, {
    step: "set",
    subject: "embeddings.model",
    advice: "Name one that it serves.",
  });
}

export async function checkModel({ workspace }: Session): Promise<Finding> {
  const { embeddings } = await workspace.settings();
  if (!embeddings) return ok("Vectors are turned off, so search goes by keywords.");
  if (embeddings.provider === "openai") return checkEndpoint(embeddings);
  const { state, path, detail = "" } = await modelState(embeddings);
  if (state === "ready") return ok(`${embeddings.model} is ready.`);
  if (path === embeddings.model) {
    return failed(detail, {
      step: "set",
      subject: "embeddings.model",
      advice: "Name a whole model's folder.",
    });
  }
  if (state === "damaged") return failed(detail, { step: "sync", advice: `Delete ${path} first.` });
  return warning(
    `${embeddings.model} is not downloaded yet.`,
    "The first search by meaning downloads it.",
  );
}

export async function checkChat({ workspace }: Session): Promise<Finding> {
  const { chat } = await workspace.settings();
  const { state, model, host, problem = "", fix = "", next } = chatState(chat);
  if (state === "off") return ok("No chat model is set up. Only a few commands need one.");
  if (state === "incomplete") return warning(problem, next ?? fix);
  return ok(`${model} at ${host}, which this check does not call.`);
}

export async function checkVectors(session: Session): Promise<Finding> {
  const { passages, pending } = await visibleVectors(session);
  if (pending === 0) return ok("No passage waits for a vector.");
  return warning(`Passages without a vector: ${pending} of ${passages}.`, { step: "sync" });
}
