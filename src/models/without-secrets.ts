import type { LanguageModelMiddleware } from "ai";
import { redact, redactDeep } from "../text/secrets/secrets.js";

type Transform = NonNullable<LanguageModelMiddleware["transformParams"]>;
type Message = Parameters<Transform>[0]["params"]["prompt"][number];
type Part = Exclude<Message["content"], string>[number];

/** The ids that pair a call with its result look like keys, so only what is said is touched. */
function maskedPart<Kind extends Part>(part: Kind): Kind {
  if ("text" in part) return { ...part, text: redact(part.text).text };
  if ("input" in part) return { ...part, input: redactDeep(part.input).value };
  return "output" in part ? { ...part, output: redactDeep(part.output).value } : part;
}

function masked<Kind extends Message>(message: Kind): Kind {
  const { content } = message;
  if (typeof content === "string") return { ...message, content: redact(content).text };
  return { ...message, content: content.map((part: Part) => maskedPart(part)) };
}

/** What only looks like a secret is stored as a person typed it, and no request may carry it. */
export const withoutSecrets: LanguageModelMiddleware = {
  specificationVersion: "v3",
  transformParams: async ({ params }) => ({ ...params, prompt: params.prompt.map(masked) }),
};
