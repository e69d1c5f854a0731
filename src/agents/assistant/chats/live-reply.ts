import { EventEmitter, on, once } from "node:events";
import type { Session } from "../../../core/access/session.js";
import type {
  ChatEvent,
  ChatMessage,
  ChatQuestion,
  ChatReply,
} from "../../../core/formats/chat.js";
import {
  readDraft,
  readHead,
  readStored,
  removeDraft,
  writeDraft,
  writeHead,
  writeMessages,
} from "../../../core/formats/chat-files.js";
import { newId } from "../../../core/items/refs.js";
import { type AcervoError, toAcervoError } from "../../../errors.js";
import { redactDeep } from "../../../text/secrets/secrets.js";
import { compactChat } from "../compact.js";
import { streamReply } from "../reply.js";
import { earlierTurns } from "./earlier-turns.js";
import { keepTranscript } from "./transcript.js";
import { setAside } from "./versions.js";
import { withEvent } from "./with-event.js";

const CHECK_MS = 700;
/** A reply that has nothing new is stored this often all the same, to show that it is alive. */
const HEARTBEAT_MS = 5000;

/** Only makes a stop instant. The files decide, so one from another process works too. */
export const liveReplies = new Map<string, LiveReply>();

const cameToNothing = ({ status, text }: ChatReply) => status === "failed" || text === "";

/**
 * Moves a reply from the draft into the chat, unless it was ended or the chat deleted before. One
 * that came to nothing does not displace the reply that it was to replace.
 */
export async function endReply(session: Session, id: string, reply: ChatReply, to?: ChatQuestion) {
  const { workspace } = session;
  const ended = await session.store.write(async ({ save }) => {
    const draft = await readDraft(workspace, id);
    if (draft?.reply.id !== reply.id) return undefined;
    const head = { ...(await readHead(workspace, id)), updated: new Date().toISOString() };
    const stored = await readStored(workspace, id);
    const old = stored.find((message) => message.id === draft.replaces);
    const before = stored.filter((one) => one !== old).map((one) => (one.id === to?.id ? to : one));
    const [kept, other] = old && cameToNothing(reply) ? [old, reply] : [reply, old];
    const messages = [...before, kept];
    await save([
      writeHead(head),
      writeMessages(id, messages),
      ...(await setAside(session, head, { before, removed: other ? [other] : [] })),
      removeDraft(id),
    ]);
    return { head, messages };
  });
  if (!ended || reply.status === "failed") return;
  await keepTranscript(session, ended.head, ended.messages).catch((error: unknown) => {
    workspace.warn(`The chat history is behind this chat: ${toAcervoError(error).message}`);
  });
}

/** A reply being written. It goes on to its end whether or not anyone reads its events. */
export class LiveReply {
  readonly #session: Session;
  readonly #id: string;
  readonly #before: ChatMessage[];
  readonly #emitter = new EventEmitter();
  readonly #events = on(this.#emitter, "event");
  readonly #stopping = new AbortController();
  readonly #signal: AbortSignal;
  #question: ChatQuestion;
  #reply: ChatReply;
  #stored: { reply: ChatReply; at: number };
  #failure: AcervoError | undefined;
  #ended: Promise<void> = Promise.resolve();

  constructor(
    session: Session,
    turn: { id: string; before: ChatMessage[]; question: ChatQuestion; reply: ChatReply },
  ) {
    this.#session = session;
    this.#id = turn.id;
    this.#before = turn.before;
    this.#question = turn.question;
    this.#reply = turn.reply;
    this.#stored = { reply: turn.reply, at: Date.now() };
    this.#signal = AbortSignal.any([this.#stopping.signal, session.workspace.closing.signal]);
  }

  start(): void {
    liveReplies.set(this.#reply.id, this);
    this.#ended = this.#run();
  }

  stop(): Promise<void> {
    this.#stopping.abort();
    return this.#ended;
  }

  async *events(): AsyncIterable<ChatEvent> {
    for await (const [event] of this.#events as AsyncIterable<[ChatEvent]>) {
      if (event.type === "done" && this.#failure) throw this.#failure;
      yield event;
      if (event.type === "done") return;
    }
  }

  async #run(): Promise<void> {
    const timer = setInterval(() => this.#check().catch((error) => this.#fail(error)), CHECK_MS);
    await this.#answer().catch((error: unknown) => this.#signal.aborted || this.#fail(error));
    clearInterval(timer);
    if (this.#failure) {
      const { code, message, hint } = this.#failure;
      this.#reply = { ...this.#reply, status: "failed", error: { code, message, hint } };
    } else if (this.#reply.status === "replying") {
      this.#reply = { ...this.#reply, status: "stopped" };
    }
    const reply = redactDeep(this.#reply).value;
    await endReply(this.#session, this.#id, reply, this.#question).catch((e) => this.#fail(e));
    liveReplies.delete(reply.id);
    this.#emit({ type: "done", reply });
  }

  #fail(error: unknown): void {
    this.#failure ??= toAcervoError(error);
    this.#stopping.abort();
  }

  #emit(event: ChatEvent): void {
    this.#reply = withEvent(this.#reply, event);
    this.#emitter.emit("event", event);
  }

  async #answer(): Promise<void> {
    await this.#compact();
    if (this.#signal.aborted) return;
    const { summary, earlier } = earlierTurns([...this.#before, this.#question]);
    const { brain } = this.#reply;
    const request = { brain, summary, earlier, text: this.#question.text, signal: this.#signal };
    for await (const event of streamReply(this.#session.with({ brain: undefined }), request)) {
      if (event.type !== "done") this.#emit(event);
      else if (!this.#signal.aborted) {
        const { text, citations, usage } = event;
        this.#reply = { ...this.#reply, text, citations, usage, status: "done" };
      }
    }
  }

  async #compact(): Promise<void> {
    const { summary, toCompact: turns } = earlierTurns([...this.#before, this.#question]);
    if (!turns) return;
    try {
      const compacting = compactChat(this.#session.workspace, { summary, turns });
      const text = await Promise.race([compacting, once(this.#signal, "abort")]);
      if (typeof text === "string") {
        this.#question = { ...this.#question, summary: { id: newId(), text } };
      }
    } catch (error) {
      const cause = toAcervoError(error).message;
      const message = `The chat could not be summarized, so this reply saw only its end. ${cause}`;
      this.#emit({ type: "notice", code: "not-compacted", message });
    }
  }

  /** Stores the reply so far, and learns whether it was stopped or its chat deleted. */
  async #check(): Promise<void> {
    const { workspace } = this.#session;
    const reply = this.#reply;
    const ownDraft = async () => {
      const draft = await readDraft(workspace, this.#id);
      return draft?.reply.id === reply.id ? draft : undefined;
    };
    if (reply.status !== "replying") return;
    if (!(await ownDraft())) return this.#stopping.abort();
    if (reply === this.#stored.reply && Date.now() - this.#stored.at < HEARTBEAT_MS) return;
    this.#stored = { reply, at: Date.now() };
    await this.#session.store.write(async ({ save }) => {
      const draft = await ownDraft();
      if (draft) await save([writeDraft(this.#id, redactDeep(reply).value, draft.replaces)]);
    });
  }
}
