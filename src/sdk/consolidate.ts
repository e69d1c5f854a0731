import type { ConsolidateInput } from "../graph/consolidate/consolidate.js";
import type { Session } from "../workspace/session.js";

export function consolidateApi(session: Session) {
  return {
    /** Writes proposals for tidying up, and withdraws overtaken ones. It changes no record, and calls no model. */
    consolidate: async (input: ConsolidateInput = {}) =>
      (await import("../graph/consolidate/consolidate.js")).consolidate(session, input),
  };
}
