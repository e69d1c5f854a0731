import * as z from "zod";
import { type Page, pageFields, readCursor, writeCursor } from "../../../content/records/list.js";
import {
  makerField,
  mayOpen,
  openHead,
  requireFitToShare,
  requireMaker,
} from "../../../core/access/chat-access.js";
import { operation } from "../../../core/access/operation.js";
import { requireBrain } from "../../../core/access/reach.js";
import type { Session } from "../../../core/access/session.js";
import type { Chat, ChatInfo, ChatMessage } from "../../../core/formats/chat.js";
import {
  allHeads,
  chatFolder,
  chatInput,
  isUnderWay,
  keepOutOfGit,
  noSuchChat,
  readMessages,
  readStored,
  writeHead,
  writeMessages,
} from "../../../core/formats/chat-files.js";
import { findItem } from "../../../core/items/lookup.js";
import { isGeneratedId, newId } from "../../../core/items/refs.js";
import { lineField } from "../../../core/workspace/input.js";
import { redactInput } from "../../../core/workspace/redact-input.js";
import { AcervoError } from "../../../errors.js";
import { limits } from "../../../limits.js";
import { withLivingBrain } from "./brain-link.js";
import { findTranscript } from "./transcript.js";
import { visibleVersions } from "./versions.js";

const titleField = lineField(limits.titleLength);
const createInput = z.strictObject({ title: titleField.optional(), brain: lineField().nullish() });
const listInput = z.strictObject(pageFields);

export type NewChat = z.input<typeof createInput>;
export type ChatListInput = z.input<typeof listInput>;

const brainCalled = async (session: Session, name: string | null | undefined) =>
  name ? (await requireBrain(session, name)).name : undefined;

async function withSavesAsStored(session: Session, message: ChatMessage): Promise<ChatMessage> {
  if (message.role === "user") return message;
  const saves = message.saves.map(async (save) => {
    const item = await findItem(session, save.ref);
    // The text of a proposal to remove something is its reason, and not what it removes.
    const text = item && save.kind === "save" ? item.text : save.text;
    return { ...save, text, status: item?.status ?? "gone" };
  });
  return { ...message, saves: await Promise.all(saves) };
}

export async function chatWithId(session: Session, id: string): Promise<Chat> {
  const { workspace } = session;
  const head = await withLivingBrain(session.store, await openHead(session, id));
  const present = (stored: ChatMessage[]) =>
    Promise.all(stored.map((message) => withSavesAsStored(session, message)));
  const messages = await present(await readMessages(workspace, id));
  const versions = await Promise.all(
    (await visibleVersions(session, head)).map(async (version) => ({
      ...version,
      messages: await present(version.messages),
    })),
  );
  const transcript = session.mayUseDevice && (await findTranscript(session.store, id));
  return { ...head, messages, versions, ...(transcript && { transcript: transcript.ref }) };
}

/** `content` is read under the lock, so that its brain cannot be deleted in between. */
export async function startChat(
  session: Session,
  content: () => Promise<Pick<Chat, "title" | "brain" | "messages">>,
): Promise<Chat> {
  const { workspace } = session;
  const id = newId();
  const by = { author: await session.author(), ...makerField(session) };
  await session.store.write(async ({ save }) => {
    const { title, brain, messages } = await content();
    const created = new Date().toISOString();
    await save([
      ...(await keepOutOfGit(workspace)),
      writeHead({ id, title, brain, ...by, created, updated: created }),
      writeMessages(id, messages),
    ]);
  });
  return chatWithId(session, id);
}

export async function changeChat(
  session: Session,
  id: string,
  change: (head: ChatInfo) => Promise<Partial<ChatInfo>>,
): Promise<Chat> {
  const { workspace } = session;
  // A wrong id must not be what creates the workspace.
  await openHead(session, id);
  await session.store.write(async ({ save }) => {
    const head = await openHead(session, id);
    const changed = { ...head, ...(await change(head)) };
    if (changed.workspace || changed.share) {
      // A reply that is being regenerated is not shown, but may yet come back.
      const messages = [
        ...(await readStored(workspace, id)),
        ...(await readMessages(workspace, id)),
      ];
      requireFitToShare(changed, messages);
    }
    await save([writeHead(changed)]);
  });
  return chatWithId(session, id);
}

export function positionOf(messages: ChatMessage[], id: string): number {
  const position = messages.findIndex((message) => message.id === id);
  if (position >= 0) return position;
  const hint = "Open the chat again: it may have been edited since.";
  throw new AcervoError("not_found", `The chat has no message "${id}".`, hint);
}

export const createChat = operation({
  input: createInput,
  access: { onlyPeople: "write", to: "start a chat" },
  run: (session, { title = "", brain }) =>
    startChat(session, async () => ({
      title: redactInput(session, title).value,
      brain: await brainCalled(session, brain),
      messages: [],
    })),
});

export const listChats = operation({
  input: listInput,
  access: { onlyPeople: "read", to: "list chats" },
  async run(session, { limit, cursor }): Promise<Page<ChatInfo>> {
    const place = (head: ChatInfo) => ({ created: Date.parse(head.updated) || 0, path: head.id });
    type Place = ReturnType<typeof place>;
    const order = (a: Place, b: Place) => b.created - a.created || a.path.localeCompare(b.path);
    const heads = (await allHeads(session.workspace))
      .filter((head) => mayOpen(session, head))
      .sort((a, b) => order(place(a), place(b)));
    const after = cursor ? readCursor(cursor) : undefined;
    const rest = after ? heads.filter((head) => order(after, place(head)) < 0) : heads;
    const items = rest.slice(0, limit);
    const last = rest.length > limit ? items.at(-1) : undefined;
    const next = last && { cursor: writeCursor(place(last).created, last.id) };
    return { items, total: heads.length, ...next };
  },
});

export const showChat = operation({
  input: chatInput,
  access: { onlyPeople: "read", to: "read a chat" },
  run: (session, { id }) => chatWithId(session, id),
});

export const renameChat = operation({
  input: chatInput.extend({ title: titleField }),
  access: { onlyPeople: "write", to: "rename a chat" },
  run: (session, { id, title }) =>
    changeChat(session, id, async () => ({ title: redactInput(session, title).value })),
});

export const linkChat = operation({
  input: chatInput.extend({ brain: lineField().nullable() }),
  access: { onlyPeople: "write", to: "choose a chat's brain" },
  run: (session, { id, brain }) =>
    changeChat(session, id, async () => ({
      brain: await brainCalled(session, brain),
      deletedBrain: undefined,
    })),
});

export const forkChat = operation({
  input: chatInput.extend({ message: lineField().optional() }),
  access: { onlyPeople: "write", to: "fork a chat" },
  run: (session, { id, message }) =>
    startChat(session, async () => {
      const { title, brain } = await openHead(session, id);
      const all = await readMessages(session.workspace, id);
      const kept = message === undefined ? all : all.slice(0, positionOf(all, message) + 1);
      return { title, brain, messages: kept.filter((one) => !isUnderWay(one)) };
    }),
});

export const deleteChat = operation({
  input: chatInput,
  access: { onlyPeople: "write", to: "delete a chat" },
  async run(session, { id }): Promise<{ id: string; removed: true }> {
    const { workspace } = session;
    const exists = isGeneratedId(id) && (await workspace.engine.documents.stamp(chatFolder(id)));
    if (!exists) throw noSuchChat(id);
    const head = await openHead(session, id).catch((error: unknown) => {
      // A damaged chat names no maker, and is the owner's to delete.
      const isDamaged = error instanceof AcervoError && error.code === "configuration";
      if (!session.mayUseDevice || !isDamaged) throw error;
    });
    if (head && !session.manages) requireMaker(session, head, "delete");
    await session.store.write(async ({ store, save }) => {
      const transcript = await findTranscript(store, id);
      const paths = [chatFolder(id), ...(transcript ? [transcript.path] : [])];
      await save(paths.map((path) => ({ kind: "remove", path })));
    });
    return { id, removed: true };
  },
});
