import type { Change } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import { nameKey } from "../../text/file-names.js";
import type { StoredItem } from "../items/item.js";
import { type ItemQuery, readItems, unscopedItems } from "../items/lookup.js";
import type { Workspace } from "../workspace/workspace.js";
import { guardUser } from "./end-user.js";
import { notHidden, readableBy } from "./item-scope.js";
import { ownsBrain } from "./reach.js";
import type { Session } from "./session.js";

/** A write under way. Its `store` sees what it has saved. */
export interface Writer {
  store: ScopedStore;
  /** Stores the changes, all or nothing, and indexes them. */
  save(changes: Change[]): Promise<void>;
}

async function guard(session: Session, changes: Change[]): Promise<void> {
  const { agent, signedIn, endUser } = session.actor;
  if (endUser) return guardUser(endUser, changes);
  if (agent !== undefined) {
    await (await import("./agent-guard.js")).guardAgent(session, agent, changes);
  }
  if (!changes.some(({ path }) => path.startsWith("brains/"))) return;
  // One person alone, with nothing personal, need not load the rules of teams.
  if (!signedIn && !(await ownsBrain(session))) return;
  await (await import("./brain-guard.js")).guardChanges(session, changes);
}

/** One part of the workspace as one caller may read and change it, so no feature can forget a check. */
export class ScopedStore {
  /** For the tables other than `items`. */
  readonly db: Database;
  readonly #session: Session;
  readonly #part: Workspace;

  constructor(session: Session, part: Workspace, db = part.db) {
    this.#session = session;
    this.#part = part;
    this.db = db;
  }

  /**
   * The items that the caller may read. Name brains, agents' stores or history partitions to list
   * or count by their index, and none to look up by another, such as that of refs.
   */
  async items(within?: string | string[], options?: { withHistory: boolean }): Promise<ItemQuery> {
    const names = typeof within === "string" ? [within] : within;
    return this.unscopedItems().where(await readableBy(this.#session, names, options?.withHistory));
  }

  /**
   * All but the brains that are hidden from the person, for a rule that must know of what the caller
   * may not read, such as another agent's proposal of the same words. It is not for replies.
   */
  async itemsForChecks(): Promise<ItemQuery> {
    return this.unscopedItems().where(await notHidden(this.#session));
  }

  /** Hidden brains too. test/layers.test.ts lists who may use it. */
  unscopedItems(): ItemQuery {
    return unscopedItems(this.db);
  }

  /** The item at a path that the caller has saved to, or was allowed to find. */
  async itemAt(path: string): Promise<StoredItem> {
    const items = this.unscopedItems();
    const [exact] = await readItems(items.where("path", "=", path));
    if (exact) return exact;
    // On a disk that ignores case, what was written to clients/ is indexed under Clients/.
    const rows = await items.select("path").execute();
    const spelled = rows.find((row) => nameKey(row.path) === nameKey(path));
    if (!spelled) throw new Error(`${path} is not in the index.`);
    return this.itemAt(spelled.path);
  }

  /** Changes documents under the workspace's lock. The caller's reach is read afresh there. */
  write<T>(work: (writer: Writer) => Promise<T>, dryRun = false): Promise<T> {
    if (dryRun) return work({ store: this, save: async () => {} });
    const session = this.#session;
    const written = this.#part.unscopedWrite((unguarded, db) => {
      session.clearCache();
      return work({
        store: new ScopedStore(session, this.#part, db),
        async save(changes) {
          if (changes.length === 0) return;
          await guard(session, changes);
          await unguarded(changes);
          session.clearCache();
        },
      });
    });
    return written.finally(() => session.clearCache());
  }
}
