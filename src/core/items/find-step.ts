import { AcervoError } from "../../errors.js";
import type { Session } from "../access/session.js";
import { findItem } from "./lookup.js";
import { stepAddress, stepRef, stepText } from "./steps.js";

/** The step that the id of a `step:` ref names, if the caller may read its run. */
export async function requireStepAt(session: Session, id: string) {
  const address = stepAddress(id);
  const run = await findItem(session, address.run, ["run"]);
  const step = run?.steps?.find(({ number }) => number === address.number);
  if (run && step) return { run, step, ref: stepRef(run.ref, step.number), text: stepText(step) };
  throw new AcervoError("not_found", `There is no step "step:${id}".`, {
    step: "command",
    subject: "runs show",
    advice: "A step's ref is step:RUN/NUMBER.",
  });
}
