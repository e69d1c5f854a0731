import type { FolderOptions } from "../folders/folders.js";
import type { Session } from "../workspace/session.js";
import { searchApi } from "./search.js";

export function foldersApi(session: Session) {
  const feature = () => import("../folders/folders.js");
  const folders = {
    /** The sub-folders of a path, or of the home folder, for picking one. */
    browse: async (path?: string) =>
      (await import("../folders/browse.js")).browseFolders(session, { path }),
    /** Says what adding a folder would index and skip, and how long it would take. Stores nothing. */
    scan: async (path: string) =>
      (await import("../folders/scan.js")).scanFolder(session, { path }),
    /** Indexes a folder where it is. Resolves when keywords find it; `sync()` adds the vectors. */
    add: async (path: string, options: FolderOptions = {}) =>
      (await feature()).addFolder(session, { ...options, path }),
    list: async () => (await feature()).listFolders(session, {}),
    /** Takes a folder out of the index. Its files are not touched. */
    remove: async (path: string) => (await feature()).removeFolder(session, { path }),
    /** Reads what changed in one folder, or in all. */
    reindex: async (path?: string) => (await feature()).reindexFolders(session, { path }),
    /** Indexes and embeds saved files until `close()`, as `keepCurrent()` does. */
    watch: () => searchApi(session).keepCurrent(),
  };
  return { folders };
}
