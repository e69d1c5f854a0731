import { field } from "../arguments.js";
import { receipt } from "../receipt.js";
import { tool, unchecked } from "../tool.js";

export const proposeAction = tool({
  name: "propose_action",
  description:
    "Propose an outside action for the user to approve. Nothing is carried out: approval makes a task.",
  effect: "adds",
  fields: {
    kind: field.text("Such as send_email"),
    reason: field.text(),
    provider: field.text("The service, such as gmail"),
    account: field.text("The account that would act"),
    target: field.text("Ref of what it is about"),
    payload: field.object("The action's details"),
    evidence: field.list("Refs or URLs"),
    quote: field.text(),
    brain: field.text(),
  },
  required: ["kind", "reason"],
  ignored: ["status", "author"],
  async run(acervo, { brain, ...input }) {
    const target = brain === undefined ? acervo : acervo.brain(brain);
    return receipt(await target.actions.propose(unchecked(input)));
  },
});
