import * as z from "zod";
import { operation } from "../core/access/operation.js";
import { ask, chatModel } from "../models/chat-model.js";

const PROBE_MS = 2000;
const tags = z.object({ models: z.array(z.object({ name: z.string() })) });

/** Ollama's own variable is a host, a host and port, or an address. One that means every interface is this machine. */
function ollamaOrigin(): string {
  const host = process.env.OLLAMA_HOST?.trim() || "127.0.0.1";
  const url = new URL(host.includes("://") ? host : `http://${host.replace(/^:/, "127.0.0.1:")}`);
  if (!host.includes("://")) url.port ||= "11434";
  if (["0.0.0.0", "[::]"].includes(url.hostname)) url.hostname = "127.0.0.1";
  return url.origin;
}

export const findOllama = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "manage", to: "look for a local model" },
  async run(): Promise<{ url?: string; models: string[] }> {
    try {
      const origin = ollamaOrigin();
      const signal = AbortSignal.timeout(PROBE_MS);
      const reply = await fetch(`${origin}/api/tags`, { signal, redirect: "error" });
      const names = tags.parse(await reply.json()).models.map(({ name }) => name);
      return {
        url: `${origin}/v1`,
        models: names.filter((name) => !/embed|minilm|\bbge\b/i.test(name)),
      };
    } catch {
      return { models: [] };
    }
  },
});

export const tryChatModel = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "manage", to: "try the chat model" },
  async run({ workspace }): Promise<{ reply: string }> {
    const { chat } = await workspace.settings();
    const question = {
      system: "Answer in one word.",
      prompt: "Say hello.",
      timeoutMs: chat.timeoutMs,
    };
    return {
      reply: (
        await ask(await chatModel(chat), {
          ...question,
          retries: 0,
          signal: workspace.closing.signal,
        })
      ).text,
    };
  },
});
