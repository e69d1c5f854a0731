import { toAcervoError } from "../../errors.js";
import type { Acervo } from "./acervo.js";
import { sessionOf } from "./acervo.js";

/** Does `work` and, if an agent is calling, adds it to the log of agents' calls as `tool`. */
export async function loggedCall<Result>(
  acervo: Acervo,
  tool: string,
  work: () => Result | Promise<Result>,
  warn?: (message: string) => void,
): Promise<Result> {
  // The log is the owner's to read, and would outlast an end user.
  if (acervo.agent === undefined || acervo.userId !== undefined) return work();
  const session = sessionOf(acervo);
  const started = performance.now();
  let outcome = "ok";
  try {
    return await work();
  } catch (error) {
    outcome = toAcervoError(error).code;
    throw error;
  } finally {
    const call = { tool, outcome, ms: performance.now() - started };
    const { recordCall } = await import("../../admin/audit-log.js");
    // The call has had its effect, so its answer must still reach the agent.
    await recordCall(session, call).catch((error: unknown) => {
      const message = `A call could not be logged: ${toAcervoError(error).message}`;
      if (warn) warn(message);
      else session.workspace.warn(message);
    });
  }
}
