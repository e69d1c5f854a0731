import { isAbsolute } from "node:path";
import {
  forgottenMark,
  GENERAL_PARTITION,
  isHistory,
  partitionFolder,
  partitionOf,
  partitionOfHash,
} from "../../core/access/history-scope.js";
import type { Session } from "../../core/access/session.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { renderMessages } from "../../core/formats/message-markdown.js";
import { openForAppending } from "../../core/indexing/appended.js";
import type { Message, StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { newId } from "../../core/items/refs.js";
import { titleFrom } from "../../core/items/titles.js";
import { projectAt, readLinks } from "../../core/workspace/project.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { digest } from "../../text/digest.js";
import { slugify } from "../../text/file-names.js";
import { redact } from "../../text/secrets/secrets.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import { requireRoom } from "../conversations/conversation-input.js";
import { editItem, freePath, openItem } from "../records/item-edits.js";
import { spokenText } from "./spoken-text.js";
import type { Chat, Said } from "./transcript.js";

type PlainChat = Omit<Chat, "activity"> &
  Partial<Pick<Chat, "activity">> & { app: string; partition?: string };

interface StoredChat {
  item: StoredItem;
  outcome: "imported" | "updated" | "unchanged";
  /** How many messages were new. */
  added: number;
  redacted: number;
}

/** Chats stay on the device, even when the workspace is kept in git. */
const IGNORE_FILE = "history/.gitignore";

/** An id stands in refs, which a person must be able to type. */
export const plainId = (id: string) =>
  /^[\w.-]{1,120}$/.test(id) && redact(id).count === 0 ? id : digest(id);

function clipped(text: string): string {
  if (Buffer.byteLength(text) <= limits.messageBytes) return text;
  return `${Buffer.from(text).toString("utf8", 0, limits.messageBytes - 10)}…`;
}

/** The messages as they are stored. Of two versions of one, the later counts. */
function prepare(chat: PlainChat) {
  const messages = new Map<string, Message & { redacted: number }>();
  const repeats = new Map<string, number>();
  let time = chat.started ?? chat.messages.find(({ at }) => at)?.at ?? Date.now();
  for (const { id: given, speaker, at, text: written } of chat.messages) {
    const { text, count } = redact(spokenText(written));
    time = at ?? time;
    if (text === "") continue;
    const hash = digest(`${speaker} ${text}`);
    const repeat = (repeats.get(hash) ?? 0) + 1;
    repeats.set(hash, repeat);
    const id = given ? plainId(given) : `${hash}-${repeat}`;
    messages.set(id, { id, speaker, at: iso(time), text: clipped(text), redacted: count });
  }
  return [...messages.values()];
}

/** A stored message changes only by growing, as one does that was read while being written. */
function merge(stored: Message[], read: ReturnType<typeof prepare>) {
  const all = new Map(stored.map((message) => [message.id, message]));
  const changed = read.filter(({ id, text }) => {
    const held = all.get(id)?.text;
    return held === undefined || (text !== held && text.startsWith(held));
  });
  for (const message of changed) all.set(message.id, message);
  const redacted = changed.reduce((sum, message) => sum + message.redacted, 0);
  return { all: [...all.values()], changed, added: all.size - stored.length, redacted };
}

export const chatId = (app: string, own: string) => `${app}-${plainId(own)}`;

async function placeOf({ workspace }: Session, { partition, folder, folderHash }: PlainChat) {
  if (partition) return { partition };
  if (!folder) return { partition: folderHash ? partitionOfHash(folderHash) : GENERAL_PARTITION };
  // A path from another system must not be resolved against the current folder.
  const project = isAbsolute(folder) ? projectAt(folder, await readLinks(workspace)).root : folder;
  return { partition: partitionOf(project), project: redact(project).text };
}

/**
 * Stores a chat, or what is new in it. Undefined if nothing was said in it. `chat` is a whole
 * transcript, unless `newAfter` picks the messages to add to those that are stored. The transcript
 * of a chat that was forgotten gives only the path of its mark.
 */
export async function storeChat(
  session: Session,
  chat: PlainChat,
  newAfter?: (stored: Message[]) => Said[],
): Promise<StoredChat | { forgotten: string } | undefined> {
  const { workspace } = session;
  const read = prepare(chat);
  const [first] = read;
  if (!first) return undefined;
  const id = chatId(chat.app, chat.id ?? `${first.id} ${chat.folder ?? ""}`);
  const ownTitle = chat.title && titleFrom(redact(chat.title).text);
  const holder = workspace.holding(partitionFolder(chat.partition ?? GENERAL_PARTITION));

  return session.storeIn(holder).write(async ({ store, save }) => {
    const forgotten = forgottenMark(`conversation:${id}`);
    if (!newAfter && (await holder.engine.documents.stamp(forgotten))) return { forgotten };
    const namesakes = (await store.itemsForChecks()).where("ref", "=", `conversation:${id}`);
    const earlier = (await readItems(namesakes)).find((item) => isHistory(item.brain));
    const keepsTitle = !ownTitle || ownTitle === earlier?.title;
    const end =
      earlier &&
      newAfter &&
      keepsTitle &&
      (await openForAppending(store.db, holder.engine.documents, earlier, read));
    if (earlier && end) {
      const fresh = prepare({ ...chat, messages: newAfter(end.messages) });
      const counts = {
        added: fresh.length,
        redacted: fresh.reduce((sum, one) => sum + one.redacted, 0),
      };
      const last = fresh.at(-1);
      if (!last) return { item: earlier, outcome: "unchanged", ...counts };
      const change = end.change(fresh, last.at);
      requireRoom(id, end.size + Buffer.byteLength(change.content));
      await save([change]);
      return { item: await store.itemAt(earlier.path), outcome: "updated", ...counts };
    }
    const open = earlier && (await openItem(workspace, earlier));
    const stored = open?.messages ?? [];
    const offered = newAfter ? prepare({ ...chat, messages: newAfter(stored) }) : read;
    const { all, changed, added, redacted } = merge(stored, offered);
    const isRetitled = newAfter && ownTitle && ownTitle !== open?.item.title;
    const outside = chat.activity?.outside && !open?.item.outside;
    const labels = {
      ...(chat.promptedBy && { promptedBy: chat.promptedBy }),
      ...(outside && { outside }),
    };
    if (open && changed.length === 0 && !isRetitled && !outside) {
      return { item: open.item, outcome: "unchanged", added, redacted };
    }
    const text = renderMessages(all);
    requireRoom(id, Buffer.byteLength(text) + limits.settingsBytes);
    const updated = all.at(-1)?.at;
    if (open) {
      await save(
        editItem(open, {
          fields: { ...(ownTitle && { title: ownTitle }), ...labels, updated },
          text,
        }),
      );
      return { item: await store.itemAt(open.item.path), outcome: "updated", added, redacted };
    }
    const { partition, project } = await placeOf(session, chat);
    const folder = `${partitionFolder(partition)}/conversations/${chat.app}`;
    const path = await freePath(workspace, folder, slugify(id), newId());
    const opening = read.find(({ speaker }) => speaker === "user") ?? first;
    const fields = {
      id,
      title: ownTitle || titleFrom(opening.text),
      project,
      ...labels,
      author: await session.author(),
      status: "confirmed",
      created: first.at,
      updated,
    };
    const changes: Change[] = [
      { kind: "write", path, content: renderMarkdown(fields, `\n${text}`) },
    ];
    if (holder === workspace.device && !(await holder.engine.documents.stamp(IGNORE_FILE))) {
      changes.push({ kind: "write", path: IGNORE_FILE, content: "*\n" });
    }
    await save(changes);
    return { item: await store.itemAt(path), outcome: "imported", added, redacted };
  });
}
