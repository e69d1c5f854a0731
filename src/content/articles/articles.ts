import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { knowledgeOf, publishedPath } from "../../core/formats/article-file.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { NOTE_KEY } from "../../core/formats/note-key.js";
import type { StoredItem } from "../../core/items/item.js";
import { requireItem } from "../../core/items/lookup.js";
import { idOf, newId } from "../../core/items/refs.js";
import { refInput } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import { baseField, requireBase } from "../notes/edit-base.js";
import { noteFolder } from "../notes/note-names.js";
import { addNote, editNote } from "../notes/notes.js";
import { editItem, folderFor, freePath, openRef } from "../records/item-edits.js";
import type { Page } from "../records/list.js";
import { editWithLinks } from "../records/moved-links.js";
import { requireNoMarkers } from "../records/new-record.js";
import { presentAll, presentSaved, type Saved } from "../records/present.js";
import { draftVersion, requireSeen, seenField } from "../records/review-version.js";
import { destinationBase } from "./find-base.js";
import { openDraft } from "./open-draft.js";
import {
  articlesIn,
  hasUnpublished,
  publicationOf,
  publishEach,
  publishedEdit,
  retitling,
} from "./publication.js";

/** An article as it was last saved. */
export type Article = Saved & {
  /** What search and agents still get, if it has been edited since it was published. */
  published?: Pick<Saved, "title" | "text" | "tags">;
};

const publishField = { publish: z.boolean().optional() };
const addInput = addNote.input.extend(publishField);
const changeInput = editNote.input.extend(publishField);
const publishInput = refInput.extend({ base: baseField.optional(), seen: seenField });

export type ArticleInput = z.input<typeof addInput>;
export type ArticleEdit = Omit<z.input<typeof changeInput>, "ref">;

async function latest(session: Session, item: StoredItem, redacted = 0): Promise<Article> {
  if (!item.hasDraft) return presentSaved(session, item, redacted);
  const draft = await openDraft(session.workspace, item);
  const { title, text, tags, status, hasDraft } = item;
  const shown = await presentSaved(
    session,
    Object.assign(draft.item, { status, hasDraft }),
    redacted,
  );
  return { ...shown, published: { title, text, tags } };
}

const publishes = async (
  { workspace }: Session,
  { brain }: { brain: string },
  asked: boolean | undefined,
) => asked || (await knowledgeOf(workspace.engine.documents, brain)).publish === "on-save";

export const addArticle = operation({
  input: addInput,
  access: { onlyPeople: "write", to: "write an article" },
  async run(session, { category = "", publish, ...given }): Promise<Article> {
    const { value, count } = redactInput(session, given);
    requireNoMarkers(value.text);
    const place = noteFolder(session, category, "category");
    // Refused before the write, which would create the workspace.
    await destinationBase(session);
    const item = await session.store.write(async ({ store, save }) => {
      const brain = (await destinationBase(session)).name;
      const id = newId();
      const own = { id, author: await session.author(), created: iso(Date.now()) };
      const folder = folderFor(brain, "article", place.folder);
      const path = await freePath(session.workspace, folder, titleSlug(value.title), id);
      const head = { title: value.title, tags: [...new Set(value.tags)], [NOTE_KEY]: own };
      const write: Change = { kind: "write", path, content: renderMarkdown(head, value.text) };
      const copy = { ...write, path: publishedPath({ brain, ref: `article:${id}` }) };
      await save((await publishes(session, { brain }, publish)) ? [write, copy] : [write]);
      return store.itemAt(path);
    });
    return latest(session, item, count + place.count);
  },
});

export const editArticle = operation({
  input: changeInput,
  access: { onlyPeople: "write", to: "edit an article" },
  async run(session, { ref, publish, base, ...given }): Promise<Article> {
    if ((given.title ?? given.text ?? given.tags) === undefined) {
      const hint = {
        step: "command",
        subject: "articles publish",
        advice: "Give a title, a text or tags, or publish it as it is.",
      } as const;
      throw new AcervoError("invalid_input", "The edit names nothing to change.", hint);
    }
    const { workspace } = session;
    const { value, count } = redactInput(session, given);
    const item = await session.store.write(async ({ store, save }) => {
      const article = await requireItem(session, ref, ["article"]);
      const draft = await openDraft(workspace, article);
      requireBase(draft.item, base);
      const { title, tags } = value;
      const plain = { ...(title && { title }), ...(tags && { tags: [...new Set(tags)] }) };
      const text = value.text === draft.item.text ? undefined : value.text;
      if (text) requireNoMarkers(text);
      const fields = {
        id: idOf(article.ref),
        created: draft.item.created,
        updated: iso(Date.now()),
      };
      const edit = { plain, fields, text };
      let made = { path: article.path, changes: editItem(draft, edit) };
      if (await publishes(session, article, publish))
        made = await publishedEdit(session, draft, edit);
      else if (article.status === "draft") made = await editWithLinks(session, draft, edit);
      const { path, changes } = made;
      await save(changes);
      return store.itemAt(path);
    });
    return latest(session, item, count);
  },
});

export const showArticle = operation({
  input: refInput,
  access: { agentsToo: "read" },
  async run(session, { ref }): Promise<Article> {
    const { item } = await openRef(session, ref, ["article"]);
    if (session.agent !== undefined) return presentSaved(session, item, 0);
    const article = await latest(session, item);
    return { ...article, version: item.fault ? undefined : draftVersion(article) };
  },
});

export const publishArticle = operation({
  input: publishInput,
  access: { onlyPeople: "write", to: "publish an article" },
  async run(session, { ref, base, seen }): Promise<Article> {
    const { workspace } = session;
    await requireItem(session, ref, ["article"]);
    const item = await session.store.write(async ({ store, save }) => {
      const article = await requireItem(session, ref, ["article"]);
      const draft = (await openDraft(workspace, article)).item;
      requireBase(draft, base);
      await requireSeen(session, draft, seen, ref);
      const retitled = await retitling(session, article);
      await save(retitled?.changes ?? (await publicationOf(workspace, article)));
      return store.itemAt(retitled?.path ?? article.path);
    });
    return latest(session, item);
  },
});

export const publishAllArticles = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "write", to: "publish articles" },
  refreshes: true,
  async run(session): Promise<Page<Article>> {
    const { workspace } = session;
    await workspace.refresh("thorough");
    const brains = [(await destinationBase(session)).name];
    const drafts = (await articlesIn(session, brains)).filter(hasUnpublished);
    await publishEach(session, drafts);
    const paths = new Set(drafts.map(({ path }) => path));
    const published = (await articlesIn(session, brains)).filter(({ path }) => paths.has(path));
    return { items: await presentAll(session, published), total: published.length };
  },
});
