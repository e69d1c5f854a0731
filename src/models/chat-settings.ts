import { AcervoError } from "../errors.js";
import type { Hint, NextStep } from "../next-step.js";
import { apiKeyIn } from "./api-key.js";

/** The `chat.*` settings, as far as they are given. */
export interface ChatSettings {
  provider?: string | undefined;
  model?: string | undefined;
  url?: string | undefined;
  apiKeyEnv?: string | undefined;
}

export interface ChatEndpoint {
  provider: string;
  model: string;
  url: string;
  host: string;
  /** The variable that the key comes from, and the key. */
  keyEnv: string | undefined;
  key: string | undefined;
}

export interface ChatState {
  state: "off" | "ready" | "incomplete";
  provider?: string;
  model?: string;
  host?: string;
  /** What is missing, and how to give it. */
  problem?: string;
  fix?: string;
  next?: NextStep;
}

const ANTHROPIC_URL = "https://api.anthropic.com/v1";
const SET_UP = { step: "set-up-chat" } as const;

const unusable = (message: string, hint: Hint) => new AcervoError("configuration", message, hint);

const isOff = ({ provider, model, url }: ChatSettings) =>
  provider === "off" || (!provider && !model && !url);

/** Where the model is and how to reach it. It makes no call. */
export function chatEndpoint(settings: ChatSettings): ChatEndpoint {
  if (isOff(settings)) throw unusable("No chat model is set up.", SET_UP);
  const { provider = "openai-compatible", model } = settings;
  if (!model) {
    throw unusable("The chat model has no name.", { step: "set", subject: "chat.model" });
  }
  const given = settings.url ?? (provider === "anthropic" ? ANTHROPIC_URL : undefined);
  if (!given) throw unusable("The chat model has no address.", SET_UP);
  const url = new URL(given);
  const path = url.pathname.replace(/(\/chat\/completions|\/messages)?\/?$/, "");
  url.pathname = path || "/v1";
  url.hash = "";
  // A key that the settings do not name goes to its own vendor and nowhere else.
  const isVendor = provider === "anthropic" && url.href === ANTHROPIC_URL;
  const keyEnv = settings.apiKeyEnv ?? (isVendor ? "ANTHROPIC_API_KEY" : undefined);
  return {
    provider,
    model,
    url: url.href,
    host: url.host,
    keyEnv,
    key: keyEnv && apiKeyIn(keyEnv, "chat"),
  };
}

export function chatState(settings: ChatSettings): ChatState {
  if (isOff(settings)) return { state: "off" };
  try {
    const { provider, model, host } = chatEndpoint(settings);
    return { state: "ready", provider, model, host };
  } catch (error) {
    if (!(error instanceof AcervoError)) throw error;
    return { state: "incomplete", problem: error.message, fix: error.hint, next: error.next };
  }
}
