import { actionInput } from "../../../calls/sdk/record-schemas.js";
import { field, fieldsOf } from "../arguments.js";
import { receipt } from "../receipt.js";
import { tool, unchecked } from "../tool.js";

export const proposeAction = tool({
  name: "propose_action",
  description:
    "Propose an outside action for the user to approve. Nothing is carried out: approval makes a task.",
  effect: "adds",
  fields: fieldsOf(actionInput.shape, {
    kind: "Such as send_email",
    reason: "",
    provider: "The service, such as gmail",
    account: "The account that would act",
    target: "Ref of what it is about",
    payload: "The action's details",
    evidence: field.list("Refs or URLs"),
    quote: "",
    brain: field.text(),
  }),
  required: ["kind", "reason"],
  ignored: ["status", "author"],
  async run(acervo, { brain, ...input }) {
    const target = brain === undefined ? acervo : acervo.brain(brain);
    return receipt(await target.actions.propose(unchecked(input)));
  },
});
