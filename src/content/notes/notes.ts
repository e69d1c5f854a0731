import * as z from "zod";
import { onlyProposes } from "../../core/access/brain-rights.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { NOTE_KEY } from "../../core/formats/note-key.js";
import { fingerprintOf } from "../../core/items/gist.js";
import type { Item, StoredItem } from "../../core/items/item.js";
import { lifeCycles } from "../../core/items/life-cycles.js";
import { readItems } from "../../core/items/lookup.js";
import { newId } from "../../core/items/refs.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { lineField, refField, tagsField, textField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { maskAll, titleSlug, unmask } from "../../text/secrets/mask.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import { folderFor, freePath, type OpenItem, openItem, openRef } from "../records/item-edits.js";
import { editWithLinks } from "../records/moved-links.js";
import { requireNoMarkers } from "../records/new-record.js";
import { present } from "../records/present.js";
import { baseField, requireBase } from "./edit-base.js";
import { noteFolder } from "./note-names.js";
import { frontMatterTags, labelHashes, labelsBegunWith } from "./note-proposal.js";

const content = {
  title: lineField(limits.titleLength),
  text: textField(limits.noteBytes),
  tags: tagsField,
};

const noteInput = z.strictObject({
  title: content.title,
  text: content.text.default(""),
  category: z.string().max(limits.refLength).optional(),
  tags: content.tags.optional(),
});

const editInput = z
  .strictObject({ ...content, base: baseField })
  .partial()
  .extend({
    ref: refField,
  });

export type NoteInput = z.input<typeof noteInput>;
export type NoteEdit = Omit<z.input<typeof editInput>, "ref">;
type SavedNote = Item & { duplicate?: true; redacted?: number };

interface Content {
  title: string;
  text: string;
  tags?: string[] | undefined;
}

/** What makes a note an agent's version of another. */
interface Version {
  supersedes: string;
  base: string | undefined;
  baseTitle: string | undefined;
  baseTags: string | undefined;
}

async function newNote(
  session: Session,
  brain: string,
  category: string | undefined,
  note: Content,
  version?: Version,
) {
  const folder = folderFor(brain, "note", category);
  const id = newId();
  const own = {
    id,
    author: await session.author(),
    status: lifeCycles.note.start[(await onlyProposes(session, brain)) ? "agent" : "person"],
    created: iso(Date.now()),
    ...version,
  };
  const tags = [...new Set(note.tags)];
  return {
    kind: "write",
    path: await freePath(session.workspace, folder, titleSlug(note.title), id),
    content: renderMarkdown({ title: note.title, tags, [NOTE_KEY]: own }, note.text),
  } satisfies Change;
}

async function saved(session: Session, item: StoredItem, redacted: number): Promise<SavedNote> {
  return {
    ...(await present(session, item)),
    ...(redacted > 0 && { redacted }),
  };
}

export const addNote = operation({
  input: noteInput,
  access: { agentsToo: "write" },
  async run(session, { category = "", ...given }): Promise<SavedNote> {
    const { value: note, count } = redactInput(session, given);
    requireNoMarkers(note.text);
    const place = noteFolder(session, category, "category");
    const item = await session.store.write(async ({ store, save }) => {
      const { brain, setUp } = await destinationOf(session);
      const file = await newNote(session, brain.name, place.folder, note);
      await save([...setUp, file]);
      return store.itemAt(file.path);
    });
    return saved(session, item, count + place.count);
  },
});

/** A person may go on writing in what they proposed. An agent's every edit is a new version. */
const isOwnProposal = async (session: Session, { status, author }: StoredItem) =>
  session.agent === undefined && status === "proposed" && author === (await session.author());

/** The caller's own version of a note, if one waits and can still be accepted. */
async function ownVersion(session: Session, { item }: OpenItem): Promise<OpenItem | undefined> {
  if (session.agent !== undefined || !(await onlyProposes(session, item.brain))) return undefined;
  const proposed = (await session.store.items(item.brain))
    .where("type", "=", "note")
    .where("status", "=", "proposed")
    .where("author", "=", await session.author())
    .orderBy("path");
  for (const version of await readItems(proposed)) {
    if (version.supersedes !== item.ref) continue;
    const open = await openItem(session.workspace, version);
    if (open.base === fingerprintOf(item.text)) return open;
  }
  return undefined;
}

export const editNote = operation({
  input: editInput,
  access: { agentsToo: "write" },
  async run(session, { ref, base, ...given }): Promise<SavedNote> {
    if (Object.values(given).every((value) => value === undefined)) {
      const hint = "Give a title, a text or tags.";
      throw new AcervoError("invalid_input", "The edit names nothing to change.", hint);
    }
    const { value: edit, count } = redactInput(session, given);
    const item = await session.store.write(async ({ store, save }) => {
      const named = await openRef(session, ref, ["note"]);
      const isMasked = session.agent !== undefined;
      requireBase(isMasked ? maskAll(named.item) : named.item, base);
      // An edit that began from the note itself would overwrite, unseen, what was proposed before.
      const open = (base ? undefined : await ownVersion(session, named)) ?? named;
      const before = { ...open.item, tags: frontMatterTags(open) };
      const restored = (edited: string | undefined, typed: string) =>
        edited !== undefined && isMasked ? unmask(edited, typed) : (edited ?? typed);
      const [title, text] = [restored(edit.title, before.title), restored(edit.text, before.text)];
      const tags = [...new Set(edit.tags ?? before.tags)];
      const plain = {
        ...(title !== before.title && { title }),
        ...(tags.join("\n") !== before.tags.join("\n") && { tags }),
      };
      if (text !== before.text) requireNoMarkers(text);
      if (text === before.text && Object.keys(plain).length === 0) return open.item;

      const { brain, category } = open.item;
      if ((await onlyProposes(session, brain)) && !(await isOwnProposal(session, open.item))) {
        const original = open.item.status === "confirmed" ? undefined : open.item.supersedes;
        const version = original
          ? { supersedes: original, base: open.base, ...labelsBegunWith(open) }
          : { supersedes: open.item.ref, base: fingerprintOf(before.text), ...labelHashes(open) };
        const file = await newNote(session, brain, category, { title, text, tags }, version);
        await save([file]);
        return store.itemAt(file.path);
      }
      const fields = { created: open.item.created, updated: iso(Date.now()) };
      const changed = { plain, fields, text: text === before.text ? undefined : text };
      const { path, changes } = await editWithLinks(session, open, changed);
      await save(changes);
      return store.itemAt(path);
    });
    return saved(session, item, count);
  },
});
