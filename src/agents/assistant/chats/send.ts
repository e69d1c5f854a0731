import * as z from "zod";
import { agentAuthor } from "../../../core/access/actor.js";
import { openHead } from "../../../core/access/chat-access.js";
import { operation } from "../../../core/access/operation.js";
import type { Session } from "../../../core/access/session.js";
import type {
  ChatEvent,
  ChatInfo,
  ChatMessage,
  ChatQuestion,
  ChatReply,
} from "../../../core/formats/chat.js";
import {
  chatInput,
  isUnderWay,
  readMessages,
  settledMessages,
  writeDraft,
  writeHead,
  writeMessages,
} from "../../../core/formats/chat-files.js";
import { newId } from "../../../core/items/refs.js";
import { lineField, textField } from "../../../core/workspace/input.js";
import { redactInput } from "../../../core/workspace/redact-input.js";
import { AcervoError } from "../../../errors.js";
import { limits } from "../../../limits.js";
import { withLivingBrain } from "./brain-link.js";
import { chatWithId, positionOf } from "./chats.js";
import { endReply, LiveReply, liveReplies } from "./live-reply.js";
import { titleAfter } from "./title.js";
import { setAside } from "./versions.js";

const typed = textField(limits.messageBytes).pipe(z.string().min(1));

interface Turn {
  before: ChatMessage[];
  question: ChatQuestion;
  /** The reply that stays stored until the new one has come to something. */
  replaces?: ChatMessage | undefined;
}

type Plan = (messages: ChatMessage[], head: ChatInfo) => Turn;

async function questionOf(session: Session, text: string): Promise<ChatQuestion> {
  const said = { id: newId(), author: await session.author(), at: new Date().toISOString() };
  return { ...said, role: "user", text: redactInput(session, text).value };
}

const emptyReply = (brain: string | undefined): ChatReply => ({
  id: newId(),
  role: "assistant",
  author: agentAuthor("assistant"),
  at: new Date().toISOString(),
  text: "",
  status: "replying",
  brain,
  lookups: [],
  saves: [],
  notices: [],
  citations: [],
});

/** Stores the question and fixes the reply's brain in one step, before the model is called. */
async function begin(session: Session, id: string, plan: Plan) {
  const { workspace } = session;
  await openHead(session, id);
  const turn = await session.store.write(async ({ store, save }) => {
    const head = await withLivingBrain(store, await openHead(session, id));
    const messages = await settledMessages(workspace, id);
    const { before, question, replaces } = plan(messages, head);
    const reply = emptyReply(head.brain);
    const thread = [...before, question, ...(replaces ? [replaces] : [])];
    const parted = thread.findIndex((message, place) => message !== messages[place]);
    const kept = parted < 0 ? thread.length : parted;
    const cut = { before: messages.slice(0, kept), removed: messages.slice(kept) };
    await save([
      writeHead({ ...head, title: titleAfter(head, messages, thread), updated: reply.at }),
      writeMessages(id, thread),
      ...(await setAside(session, head, cut)),
      writeDraft(id, reply, replaces?.id),
    ]);
    return { id, before, question, reply };
  });
  const chat = await chatWithId(session, id);
  const live = new LiveReply(session, turn);
  live.start();
  return (async function* (): AsyncIterable<ChatEvent> {
    yield { type: "started", chat };
    yield* live.events();
  })();
}

export const sendMessage = operation({
  input: chatInput.extend({ text: typed }),
  access: { onlyPeople: "write", to: "write in a chat" },
  async run(session, { id, text }) {
    const question = await questionOf(session, text);
    return begin(session, id, (before) => ({ before, question }));
  },
});

export const regenerateReply = operation({
  input: chatInput,
  access: { onlyPeople: "write", to: "write in a chat" },
  run: (session, { id }) =>
    begin(session, id, (messages) => {
      const question = messages.findLast((message) => message.role === "user");
      if (!question) {
        throw new AcervoError("invalid_input", "The chat has no message yet.", "Send one first.");
      }
      const position = messages.indexOf(question);
      const old = messages[position + 1];
      const replaces = old?.role === "assistant" && old.status !== "failed" ? old : undefined;
      return { before: messages.slice(0, position), question, replaces };
    }),
});

export const editMessage = operation({
  input: chatInput.extend({ message: lineField(), text: typed }),
  access: { onlyPeople: "write", to: "write in a chat" },
  async run(session, { id, message, text }) {
    const question = await questionOf(session, text);
    return begin(session, id, (messages, head) => {
      const position = positionOf(messages, message);
      const old = messages[position];
      if (old?.role !== "user") {
        const hint = "Edit the message that it answers, or regenerate it.";
        throw new AcervoError("invalid_input", "A reply cannot be edited.", hint);
      }
      if (head.workspace && old.author !== question.author) {
        const hint = "Send a message of your own, or fork the chat.";
        throw new AcervoError("not_permitted", "Only its author can edit a message here.", hint);
      }
      const before = messages.slice(0, position);
      return { before, question: { ...question, summary: old.summary } };
    });
  },
});

export const stopReply = operation({
  input: chatInput,
  access: { onlyPeople: "write", to: "stop a reply" },
  async run(session, { id }) {
    await openHead(session, id);
    const reply = (await readMessages(session.workspace, id)).at(-1);
    if (isUnderWay(reply)) {
      const live = liveReplies.get(reply.id);
      await (live ? live.stop() : endReply(session, id, { ...reply, status: "stopped" }));
    }
    return chatWithId(session, id);
  },
});
