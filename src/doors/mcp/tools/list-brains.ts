import { fitted, joined, quoted, REPLY_BYTES, word } from "../frame.js";
import { tool } from "../tool.js";

export const listBrains = tool({
  name: "list_brains",
  description: "List the brains (bodies of knowledge) in reach, and what belongs in each.",
  effect: "reads",
  fields: {},
  async run(acervo) {
    const { items } = await acervo.brains.list();
    const lines = items.map(({ name, entries, recall, description }) =>
      joined(
        word(name),
        `${entries} ${entries === 1 ? "entry" : "entries"}`,
        recall === "always" && "in every search",
        description && quoted(description, 400),
      ),
    );
    return fitted(lines, REPLY_BYTES).join("\n") || "No brain is in reach.";
  },
});
