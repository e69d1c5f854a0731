import type { Link } from "../../../index.js";
import { field } from "../arguments.js";
import { DATA_NOTICE, fitted, joined, quoted, REPLY_BYTES, word } from "../frame.js";
import { tool } from "../tool.js";

function section(name: string, found: Link[]): string[] {
  const lines = found.map(({ relation, ref, brain, status, missing, title }) =>
    joined(
      `${relation}: ${word(ref)}`,
      brain && word(brain),
      status === "proposed" ? "unreviewed" : status,
      missing && "missing",
      title && quoted(title),
    ),
  );
  return [`${name}: ${found.length}`, ...fitted(lines, REPLY_BYTES / 2)];
}

export const links = tool({
  name: "links",
  description: "List what a record or source links to, cites or replaces, and what points to it.",
  effect: "reads",
  fields: { ref: field.text() },
  required: ["ref"],
  async run(acervo, input) {
    const { ref, outgoing, incoming } = await acervo.links(input.ref);
    return [
      `Links of ${word(ref)}. ${DATA_NOTICE}`,
      ...section("Outgoing", outgoing),
      ...section("Incoming", incoming),
    ].join("\n");
  },
});
