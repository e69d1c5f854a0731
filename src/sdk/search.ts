import type { SearchInput } from "../search/search-input.js";
import type { SyncInput } from "../search/sync.js";
import type { Session } from "../workspace/session.js";

export function searchApi(session: Session) {
  return {
    /** Finds passages by words and meaning. Without a query, gives the newest that pass the filters. */
    search: async (input: SearchInput = {}) =>
      (await import("../search/search.js")).search(session, input),
    /** Resolves when the index and the vectors are current. */
    sync: async (input: SyncInput = {}) => (await import("../search/sync.js")).sync(session, input),
    /** Indexes saved files and embeds new passages in the background, until `close()`. */
    keepCurrent(): void {
      const { workspace } = session;
      import("../search/keep-current.js")
        .then(({ keepCurrent }) => keepCurrent(workspace))
        .catch((error: unknown) => workspace.warn(`Embedding has stopped. ${error}`));
    },
  };
}
