import { agentName } from "../../core/access/agent-name.js";
import { AcervoError } from "../../errors.js";
import type { Narrowing } from "../http/visit.js";
import { type Acervo, acervoApi, sessionOf } from "./acervo.js";

/** The caller as it narrowed itself. It gains nothing by this: an agent's token stays that agent's. */
export function asVisitor(acervo: Acervo, { agent: asked, brains, home }: Narrowing): Acervo {
  const session = sessionOf(acervo);
  const agent = session.agent ?? (asked === undefined ? undefined : agentName(asked));
  if ((brains ?? home) && agent === undefined) {
    const message = "Acervo-Brains and Acervo-Home narrow an agent, and this request names none.";
    throw new AcervoError("invalid_input", message, "Send Acervo-Agent with it.");
  }
  return acervoApi({
    ...session,
    agent,
    confinedTo: brains,
    openedOn: session.openedOn ?? home,
    visiting: true,
  });
}

/** The same caller, whose days are those of another zone. */
export const inTimeZone = (acervo: Acervo, timeZone: string): Acervo =>
  acervoApi({ ...sessionOf(acervo), timeZone });
