import * as z from "zod";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { newId } from "../../records/refs.js";
import { titleFrom } from "../../records/titles.js";
import { openHead } from "../../team/brain-chats.js";
import { redact } from "../../text/secrets.js";
import { lineField, textField } from "../../workspace/input.js";
import { operation } from "../../workspace/operation.js";
import { agentAuthor, authorOf, type Session } from "../../workspace/session.js";
import { withLivingBrain } from "./brain-link.js";
import type { ChatEvent, ChatMessage, ChatQuestion, ChatReply } from "./chat.js";
import {
  chatInput,
  isUnderWay,
  readMessages,
  writeDraft,
  writeHead,
  writeMessages,
} from "./chat-files.js";
import { chatWithId, positionOf } from "./chats.js";
import { endReply, LiveReply, liveReplies } from "./live-reply.js";

const typed = textField(limits.messageBytes).pipe(z.string().min(1));

type Plan = (messages: ChatMessage[]) => { before: ChatMessage[]; question: ChatQuestion };

async function questionOf(session: Session, text: string): Promise<ChatQuestion> {
  const said = { id: newId(), author: await authorOf(session), at: new Date().toISOString() };
  return { ...said, role: "user", text: redact(text).text };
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
  const turn = await workspace.write(session, async ({ db, save }) => {
    const head = await withLivingBrain(db, await openHead(session, id));
    const messages = await readMessages(workspace, id);
    if (isUnderWay(messages.at(-1))) {
      const hint = "Wait for it to end, or stop it.";
      throw new AcervoError("conflict", "A reply is still being written in this chat.", hint);
    }
    const { before, question } = plan(messages);
    const reply = emptyReply(head.brain);
    await save([
      writeHead({ ...head, title: head.title || titleFrom(question.text), updated: reply.at }),
      writeMessages(id, [...before, question]),
      writeDraft(id, reply),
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
  onlyPeople: "write in a chat",
  access: "write",
  async run(session, { id, text }) {
    const question = await questionOf(session, text);
    return begin(session, id, (before) => ({ before, question }));
  },
});

export const regenerateReply = operation({
  input: chatInput,
  onlyPeople: "write in a chat",
  access: "write",
  run: (session, { id }) =>
    begin(session, id, (messages) => {
      const question = messages.findLast((message) => message.role === "user");
      if (question) return { before: messages.slice(0, messages.indexOf(question)), question };
      throw new AcervoError("invalid_input", "The chat has no message yet.", "Send one first.");
    }),
});

export const editMessage = operation({
  input: chatInput.extend({ message: lineField(), text: typed }),
  onlyPeople: "write in a chat",
  access: "write",
  async run(session, { id, message, text }) {
    const question = await questionOf(session, text);
    return begin(session, id, (messages) => {
      const position = positionOf(messages, message);
      const old = messages[position];
      if (old?.role !== "user") {
        const hint = "Edit the message that it answers, or regenerate it.";
        throw new AcervoError("invalid_input", "A reply cannot be edited.", hint);
      }
      const before = messages.slice(0, position);
      return { before, question: { ...question, summary: old.summary } };
    });
  },
});

export const stopReply = operation({
  input: chatInput,
  onlyPeople: "stop a reply",
  access: "write",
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
