import { field } from "../arguments.js";
import { word } from "../frame.js";
import { tool } from "../tool.js";

export const forget = tool({
  name: "forget",
  description:
    "Ask the user to remove a memory, fact, note or conversation. It stays until they agree. To correct one, use remember with supersedes.",
  effect: "adds",
  fields: { ref: field.text(), reason: field.text("Shown to the user") },
  required: ["ref"],
  async run(acervo, { ref, reason }) {
    const proposal = await acervo.forget(ref, { reason });
    if (proposal.removed)
      return `Removed ${proposal.ref}${acervo.userId === undefined ? " from your own store" : ""}.`;
    const target = word(proposal.target ?? ref);
    if (proposal.status === "rejected") {
      return `A person rejected removing ${target} before, in ${proposal.ref}. It stays.`;
    }
    return `Proposed removing ${target}, as ${proposal.ref}. It waits for a person's review, and nothing is removed until then.`;
  },
});
