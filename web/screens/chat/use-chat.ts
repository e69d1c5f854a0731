import { useEffect, useRef } from "react";
import { withEvent } from "../../../src/agents/assistant/chats/with-event.js";
import type { Chat, ChatEvent, ChatReply } from "../../../src/index.js";
import { api, queryClient, refetchLive, useAction, useApi } from "../../api.js";
import { href, navigate } from "../../router.js";
import { createStore, useStore } from "../../store.js";
import { toast } from "../../ui/index.js";
import { draftOf, setDraft } from "./drafts.js";

/** A reply whose process died causes no event, so it is asked after. */
const RECHECK_MS = 5000;

export const chatAddress = (id: string) => href("/chat", { id });
const keyOf = (id: string | undefined) => ["chats.show", id];

/** The replies that this page is streaming, by chat. They are ahead of what is stored. */
const streaming = createStore<Record<string, ChatReply | undefined>>({});

async function remember(chat: Chat): Promise<void> {
  await queryClient.cancelQueries({ queryKey: keyOf(chat.id) });
  queryClient.setQueryData(keyOf(chat.id), chat);
}

async function startChat(brain?: string | null): Promise<string> {
  const chat = await api.chats.create({ brain });
  await remember(chat);
  setDraft(chat.id, draftOf(undefined));
  setDraft(undefined, "");
  navigate(chatAddress(chat.id), { replace: true });
  return chat.id;
}

async function follow(id: string, first: ChatReply, events: AsyncIterator<ChatEvent>) {
  const show = (reply?: ChatReply) => streaming.set({ ...streaming.get(), [id]: reply });
  let reply = first;
  try {
    for (let next = await events.next(); !next.done; next = await events.next()) {
      reply = withEvent(reply, next.value);
      show(reply);
    }
    await refetchLive();
  } catch (error) {
    await refetchLive();
    const last = queryClient.getQueryData<Chat>(keyOf(id))?.messages.at(-1);
    // A stored failure is shown in the chat, beside its retry.
    if (last?.role !== "assistant" || !last.error) toast.error(error);
  } finally {
    if (streaming.get()[id]?.id === first.id) show(undefined);
  }
}

/** Resolves once the message is stored, and goes on showing the reply. */
async function begin(id: string, stream: AsyncIterable<ChatEvent>): Promise<void> {
  const events = stream[Symbol.asyncIterator]();
  const first = await events.next();
  if (first.done || first.value.type !== "started") return;
  const { chat } = first.value;
  await remember(chat);
  const reply = chat.messages.at(-1);
  if (reply?.role === "assistant") void follow(id, reply, events);
}

export function useChat(id: string | undefined) {
  const query = useApi(keyOf(id), () => api.chats.show(id ?? ""), { enabled: id !== undefined });
  const live = useStore(streaming)[id ?? ""];
  const stored = query.data?.messages ?? [];
  const last = stored.at(-1);
  const isReplying = last?.role === "assistant" && last.status === "replying";
  const messages = isReplying && live?.id === last.id ? [...stored.slice(0, -1), live] : stored;

  const { refetch } = query;
  useEffect(() => {
    const timer = isReplying ? setInterval(refetch, RECHECK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isReplying, refetch]);

  const choosing = useRef<Promise<string>>(undefined);
  /** Waits for a choice of brain to be saved, and fails if that does. */
  const ready = async () => (await choosing.current) ?? id ?? startChat();

  async function saveChoice(brain: string | null): Promise<string> {
    if (id === undefined) return startChat(brain);
    await remember(await api.chats.link(id, { brain }));
    return id;
  }
  const choose = useAction((brain: string | null) => {
    choosing.current = saveChoice(brain).finally(() => {
      choosing.current = undefined;
    });
    return choosing.current;
  });
  const send = useAction(async (text: string) => {
    const to = await ready();
    await begin(to, api.chats.send(to, { text }));
    const draft = draftOf(to);
    if (draft.startsWith(text)) setDraft(to, draft.slice(text.length));
  });
  const regenerate = useAction(async () => {
    const to = await ready();
    await begin(to, api.chats.regenerate(to));
  });
  const edit = useAction(
    async ({ onSent, ...input }: { message: string; text: string; onSent(): void }) => {
      const to = await ready();
      await begin(to, api.chats.edit(to, input));
      onSent();
    },
  );
  const restore = useAction(
    async (version: string) => id && remember(await api.chats.restore(id, { version })),
  );
  const stop = useAction(async () => id && remember(await api.chats.stop(id)));

  return {
    id,
    query,
    chat: query.data,
    messages,
    isReplying,
    choose,
    send,
    regenerate,
    edit,
    restore,
    stop,
  };
}

export type OpenChat = ReturnType<typeof useChat>;
