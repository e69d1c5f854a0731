import * as z from "zod";
import { articlesIn, hasUnpublished, publishEach } from "../content/articles/publication.js";
import { folderHealth, retryFolders } from "../content/folders/health.js";
import { operation } from "../core/access/operation.js";
import { readableBrains, requireBrain } from "../core/access/reach.js";
import type { Session } from "../core/access/session.js";
import { publishedRef } from "../core/formats/article-file.js";
import type { VectorState } from "../core/indexing/vector-state.js";
import { visibleProblems, visibleVectors } from "../core/indexing/visible-index.js";
import { brainFolder } from "../storage/layout.js";
import { sync } from "./sync.js";

/** A source that search does not have as it is now. */
export interface HealthEntry {
  /** Absent if the file could not be read at all. */
  ref?: string | undefined;
  path: string;
  state: "changed" | "failed" | "unchunked" | "missing";
  reason?: string | undefined;
}

export interface IndexHealth {
  items: HealthEntry[];
  total: number;
  /** For all that the caller can see. */
  vectors: VectorState;
}

export interface IndexRetry extends IndexHealth {
  /** Files that were read again, and passages that gained a vector. */
  retried: number;
  embedded: number;
  warnings: string[];
}

async function failures(session: Session): Promise<HealthEntry[]> {
  const items = await session.store.items();
  const entries: HealthEntry[] = [];
  for (const { path, problem } of await visibleProblems(session)) {
    const row = await items.select("ref").where("path", "=", path).executeTakeFirst();
    entries.push({ ...row, path, state: "failed", reason: problem });
  }
  return entries;
}

async function unpublished(session: Session, brain: string): Promise<HealthEntry[]> {
  const articles = await articlesIn(session, [brain]);
  const drafts = articles.filter(hasUnpublished).map(
    ({ ref, path, hasDraft }): HealthEntry => ({
      ref,
      path,
      state: hasDraft ? "changed" : "unchunked",
      reason: `It ${hasDraft ? "was edited since it was" : "has never been"} published. Publish ${ref} to make it searchable.`,
    }),
  );
  const refs = new Set(articles.map(({ ref }) => ref));
  const copies = await session.workspace.engine.documents.list(`${brainFolder(brain)}/published`);
  const reason = "This published copy has lost its article. Move it to articles/, or delete it.";
  const orphans = copies.flatMap((path): HealthEntry[] => {
    const ref = publishedRef(path);
    return ref && !refs.has(ref) ? [{ path, state: "missing", reason }] : [];
  });
  return [...drafts, ...orphans];
}

async function coveredBrains(session: Session): Promise<string[]> {
  if (session.brain !== undefined) return [(await requireBrain(session, session.brain)).name];
  return (await readableBrains(session)).map((brain) => brain.name);
}

async function healthOf(session: Session): Promise<IndexHealth> {
  const brains = await coveredBrains(session);
  const isCovered = ({ path }: HealthEntry) => brains.includes(path.split("/")[1] ?? "");
  const groups = [(await failures(session)).filter(isCovered)];
  for (const brain of brains) groups.push(await unpublished(session, brain));
  const items = [...groups.flat(), ...(await folderHealth(session))];
  return { items, total: items.length, vectors: await visibleVectors(session) };
}

export const indexHealth = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "oversee", to: "see the health of the index" },
  refreshes: true,
  async run(session): Promise<IndexHealth> {
    await session.workspace.refresh("thorough");
    return healthOf(session);
  },
});

export const retryIndex = operation({
  /** Drafts are published only if asked for, as one may be unfinished. */
  input: z.strictObject({ publish: z.boolean().default(false) }),
  access: { onlyPeople: "manage", to: "mend the index" },
  async run(session, { publish }): Promise<IndexRetry> {
    const { workspace } = session;
    const brains = await coveredBrains(session);
    if (publish) {
      await workspace.refresh("thorough");
      await publishEach(session, (await articlesIn(session, brains)).filter(hasUnpublished));
    }
    await workspace.transact(({ db }) =>
      db
        .updateTable("documents")
        .set({ stamp: "", digest: "" })
        .where("problem", "is not", null)
        .execute(),
    );
    const files = await retryFolders(session);
    const { indexed, embedded, warnings } = await sync(session, {});
    return { ...(await healthOf(session)), retried: files + indexed, embedded, warnings };
  },
});
