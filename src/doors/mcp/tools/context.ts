import { limits } from "../../../limits.js";
import { field } from "../arguments.js";
import { tool } from "../tool.js";

export const context = tool({
  name: "context",
  description:
    "What to know before starting: pins, this project's rules and facts, your lessons. Call it once, unless the chat already has an <acervo-context>.",
  effect: "reads",
  fields: {
    query: field.text("The task, to add what is relevant"),
    budget: field.integer("Tokens, default about 3500"),
  },
  async run(acervo, { query, budget }) {
    const { text, omitted } = await acervo.context({
      query,
      budget: budget && Math.min(budget, limits.mcpContextTokens),
    });
    return text || (Object.keys(omitted).length > 0 ? "No room." : "Nothing is stored yet.");
  },
});
