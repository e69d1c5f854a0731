import { posix } from "node:path";
import * as z from "zod";
import { isPersonal } from "../../core/access/brain-owner.js";
import { isHistory } from "../../core/access/history-scope.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { publishedPath } from "../../core/formats/article-file.js";
import { itemTypes, type StoredItem } from "../../core/items/item.js";
import { holdsNow } from "../../core/items/life-cycles.js";
import { requireItem } from "../../core/items/lookup.js";
import { newId } from "../../core/items/refs.js";
import { isStatement } from "../../core/items/statements.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { lineField, refField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { brainFolder, ownerOf } from "../../storage/layout.js";
import { attachmentsOf, attachmentsOnlyOf } from "../notes/attachment.js";
import { versionsFolder } from "../notes/version-files.js";
import { resolveCategory } from "./claim-fields.js";
import { markCopies } from "./copies.js";
import type { OpenItem } from "./item-edits.js";
import { afterEdit, folderFor, freePath, openItem, openRef } from "./item-edits.js";
import { absorb } from "./merge-repeat.js";
import { moveWithLinks } from "./moved-links.js";
import { presentSaved } from "./present.js";
import { findRepeat } from "./repeats.js";
import { decisionFields } from "./transitions.js";

function requireMovableChat({ workspace }: Session, chat: StoredItem, brain: string | undefined) {
  if (brain === undefined) {
    const message = `${chat.ref} is in the chat history, which has no categories.`;
    throw new AcervoError("invalid_input", message, "Name a brain to move it to.");
  }
  if (workspace.holding(chat.path) === workspace) return;
  throw new AcervoError(
    "invalid_input",
    `${chat.ref} is kept on this device, and cannot move into the database.`,
    { step: "command", subject: "conversations add", advice: "Copy its messages to a brain." },
  );
}

/**
 * Takes a note's earlier versions and attachments along to another brain, and leaves none behind
 * that only it used. What was replaced while the note was personal stays personal.
 */
async function belongingsTo(session: Session, item: StoredItem, brain: string, planned: Change[]) {
  const { documents } = session.workspace.engine;
  const staysPersonal = isPersonal(item.brain) && !isPersonal(brain);
  const versions = staysPersonal ? [] : await documents.list(versionsFolder(item));
  const folder = versionsFolder({ brain, ref: item.ref });
  const changes = versions.map(
    (path): Change => ({ kind: "move", path, to: `${folder}/${posix.basename(path)}` }),
  );
  const texts = [item.path, publishedPath(item), ...versions];
  const unshared = await attachmentsOnlyOf(documents, item, texts);
  const copies = planned.flatMap((made) => (made.kind === "write" ? made.content : []));
  for (const path of (await attachmentsOf(documents, item, texts)).files) {
    const to = brainFolder(brain) + path.slice(brainFolder(item.brain).length);
    const [file, held] = [await documents.read(path), await documents.read(to)];
    if (!file) continue;
    const isSame = (other: unknown) =>
      other instanceof Uint8Array && Buffer.compare(other, file.bytes) === 0;
    const isPlanned = planned.some((made) => made.path === to);
    if (!held && !isPlanned) changes.push({ kind: "write", path: to, content: file.bytes });
    const arrives = !held || isSame(held.bytes) || copies.some(isSame);
    if (arrives && unshared.includes(path)) changes.push({ kind: "remove", path });
  }
  return changes;
}

/** A record that arrives where it is held already gives way to that one, which gains its evidence and labels. */
async function givingWay(session: Session, open: OpenItem, brain: string) {
  const { item } = open;
  if (!isStatement(item) || !holdsNow(item) || brain === item.brain) return undefined;
  const held = await findRepeat(session, {
    ...item,
    brain,
    title: hasOwnTitle(item) ? item.title : undefined,
  });
  const isSame = held?.kind === item.kind && (!hasOwnTitle(item) || held?.title === item.title);
  if (!held || !isSame || !holdsNow(held)) return undefined;
  const fields = {
    ...(await decisionFields(session, open, {
      status: "superseded",
      reason: `Repeats ${held.ref}.`,
    })),
    supersededBy: held.ref,
    until: new Date().toISOString(),
    pinned: undefined,
  };
  const { gains } = absorb(await openItem(session.workspace, held), item);
  return { open: afterEdit(open, { fields }), gains };
}

/** Moves a record or source to another brain or category. Its ref stays the same. */
export const moveItem = operation({
  input: z.strictObject({
    ref: refField,
    types: z.array(z.enum(itemTypes)).optional(),
    brain: lineField().optional(),
    category: z.string().max(limits.refLength).optional(),
  }),
  access: { onlyPeople: "write", to: "move a record" },
  async run(session, { types, ...input }) {
    if (input.brain === undefined && input.category === undefined) {
      throw new AcervoError(
        "invalid_input",
        "The move names no destination.",
        "Give a brain, a category or both.",
      );
    }
    const found = await requireItem(session, input.ref, types);
    if (ownerOf(found.brain) !== undefined) {
      return (await import("./promote.js")).promote(session, { ...input, ref: found.ref });
    }
    if (isHistory(found.brain)) requireMovableChat(session, found, input.brain);
    const given = redactInput(session, input.category ?? "");
    let isRepeat = false;
    const moved = await session.store.write(async ({ store, save }) => {
      const open = await openRef(session, found.ref);
      const { item } = open;
      const { brain, setUp } = await destinationOf(
        session.with({ brain: input.brain ?? item.brain }),
      );
      const category = input.category === undefined ? item.category : resolveCategory(given.value);
      const folder = folderFor(brain.name, item.type, category);
      if (folder === posix.dirname(item.path)) return item;
      const namesake = await (await store.items())
        .select("id")
        .where("ref", "=", item.ref)
        .where("brain", "=", brain.name)
        .where("path", "!=", item.path)
        .executeTakeFirst();
      if (namesake) {
        throw new AcervoError(
          "conflict",
          `The brain "${brain.name}" already has ${item.ref}.`,
          "Remove one of the two first.",
        );
      }
      const path = await freePath(session.workspace, folder, posix.parse(item.path).name, newId());
      const along = await markCopies(session, item);
      if (item.status === "published" && brain.name !== item.brain) {
        const to = publishedPath({ ref: item.ref, brain: brain.name });
        const from = publishedPath(item);
        // One that was published on save may have no copy, or an older one.
        if (item.hasDraft) along.push({ kind: "move", path: from, to });
        else
          along.push(
            { kind: "write", path: to, content: open.bytes },
            { kind: "remove", path: from },
          );
      }
      const repeat = await givingWay(session, open, brain.name);
      isRepeat = repeat !== undefined;
      const to = { brain: brain.name, path };
      const changes = await moveWithLinks(session, [{ open: repeat?.open ?? open, to }]);
      along.push(...(repeat?.gains ?? []));
      if (brain.name !== item.brain && (item.type === "note" || item.type === "article")) {
        along.push(...(await belongingsTo(session, item, brain.name, changes)));
      }
      await save([...setUp, ...changes, ...along]);
      return store.itemAt(path);
    });
    return presentSaved(session, moved, given.count, isRepeat);
  },
});
