import type { VersionListInput } from "../sources/versions.js";
import type { Session } from "../workspace/session.js";

/** The earlier texts of a note or article. */
export function versionCalls(session: Session, type: "note" | "article") {
  const types = [type];
  const versions = () => import("../sources/versions.js");
  return {
    /** What imports and restores have replaced in it, newest first. */
    versions: async (ref: string, input: VersionListInput = {}) =>
      (await versions()).listVersions(session, { ...input, ref, types }),
    /** Brings an earlier version back, and keeps the present text as another. */
    restore: async (ref: string, version: string) =>
      (await versions()).restoreVersion(session, { ref, version, types }),
    /** Deletes an earlier version for good. */
    removeVersion: async (ref: string, version: string) =>
      (await versions()).removeVersion(session, { ref, version, types }),
  };
}
