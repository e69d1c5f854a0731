import type { Session } from "../../core/access/session.js";
import { ARTICLE_BYTES, publishedPath } from "../../core/formats/article-file.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems, requireItem } from "../../core/items/lookup.js";
import { idForPath, idOf } from "../../core/items/refs.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { Change } from "../../storage/engine.js";
import type { Edit, OpenItem } from "../records/item-edits.js";
import { editItem, openItem } from "../records/item-edits.js";
import { editWithLinks } from "../records/moved-links.js";
import { openDraft } from "./open-draft.js";

/** A batch holds the workspace's lock, so it is kept short enough for others to get a turn. */
const BATCH = 100;

export const hasUnpublished = (article: StoredItem) =>
  article.status === "draft" || article.hasDraft === true;

export async function articlesIn({ store }: Session, brains: string[]): Promise<StoredItem[]> {
  return readItems((await store.items(brains)).where("type", "=", "article").orderBy("path"));
}

/** The changes that make an article's file, as it is now, the published version. */
export async function publicationOf(workspace: Workspace, article: StoredItem): Promise<Change[]> {
  const open = await openItem(workspace, article);
  const path = publishedPath(open.item);
  const id = idOf(article.ref);
  // An id that comes from the path is written down, or renaming the file would unpublish it.
  const [pinned] =
    id === idForPath(article.path) && !open.problem
      ? editItem(open, { fields: { id, created: open.item.created } })
      : [];
  if (pinned?.kind === "write") return [pinned, { ...pinned, path }];
  const copy = await workspace.engine.documents.read(path, ARTICLE_BYTES);
  const isCurrent = copy && Buffer.compare(copy.bytes, open.bytes) === 0;
  return isCurrent ? [] : [{ kind: "write", path, content: open.bytes }];
}

/** An edit that is published at once. Links follow a title only now, so that a draft's stays unseen. */
export async function publishedEdit(session: Session, draft: OpenItem, edit: Edit) {
  const { title: live } = await requireItem(session, draft.item.ref);
  const { title } = draft.item;
  const plain = { ...(title !== live && { title }), ...edit.plain };
  const { path, changes } = await editWithLinks(session, draft, { ...edit, plain });
  const own = changes.filter((one) => one.kind === "write" && one.path === path);
  const copies = own.map((write) => ({ ...write, path: publishedPath(draft.item) }));
  return { path, changes: [...changes, ...copies] };
}

/** The publication of an article whose draft has a new title, if it has. */
export async function retitling(session: Session, article: StoredItem) {
  const draft = article.hasDraft && (await openDraft(session.workspace, article));
  if (!draft || draft.problem || draft.item.title === article.title) return undefined;
  return publishedEdit(session, draft, {
    fields: { id: idOf(article.ref), created: draft.item.created },
  });
}

export async function publishEach(session: Session, articles: StoredItem[]): Promise<void> {
  const { workspace } = session;
  const total = articles.length;
  for (let start = 0; start < total; start += BATCH) {
    await session.store.write(async ({ save }) => {
      const rest: StoredItem[] = [];
      // A new title changes other articles, so it is stored before they are read.
      for (const article of articles.slice(start, start + BATCH)) {
        const retitled = await retitling(session, article);
        if (retitled) await save(retitled.changes);
        else rest.push(article);
      }
      const changes: Change[] = [];
      for (const article of rest) changes.push(...(await publicationOf(workspace, article)));
      await save(changes);
    });
    const done = Math.min(total, start + BATCH);
    workspace.progress({ task: "Publishing articles", done, total, unit: "items" });
  }
}
