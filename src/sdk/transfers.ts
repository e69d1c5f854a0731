import type { Session } from "../workspace/session.js";

/** What to ask a person about before an export, a push or a pull. */
export function transfersApi(session: Session) {
  return {
    transfers: {
      /** The secrets and guesses in the named brain, or else in every brain. */
      secrets: async () => (await import("../sources/export/outgoing.js")).listSecrets(session, {}),
      /** The evidence that would no longer open if the named brain moved to another place. */
      evidence: async () =>
        (await import("../remote/crossing-evidence.js")).crossingEvidence(session, {}),
    },
  };
}
