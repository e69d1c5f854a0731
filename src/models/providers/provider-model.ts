import type { wrapLanguageModel } from "ai";
import type { ChatEndpoint } from "../chat-settings.js";
import { fetchByProxy } from "../proxy.js";

export type Model = ReturnType<typeof wrapLanguageModel>;

export interface Connection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

export async function providerModel(endpoint: ChatEndpoint): Promise<Model> {
  const { origin, pathname, search } = new URL(endpoint.url);
  const connection: Connection = {
    baseURL: origin + pathname,
    // Given none, a provider's package would send the key that it finds in the environment.
    apiKey: endpoint.key ?? "",
    // A redirect would carry the key and the text to a host that the settings do not name.
    fetch: (address, request) =>
      fetchByProxy(`${address}${search}`, { ...request, redirect: "manual" }),
  };
  if (endpoint.provider === "anthropic") {
    return (await import("@ai-sdk/anthropic")).createAnthropic(connection)(endpoint.model);
  }
  return (await import("./openai-compatible.js")).openaiCompatible(endpoint, connection);
}
