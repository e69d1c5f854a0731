import type { ChatEvent, SharedChat } from "../assistant/chats/chat.js";
import type { ChatListInput, NewChat } from "../assistant/chats/chats.js";
import type { ShareInput } from "../assistant/chats/sharing.js";
import type { Session } from "../workspace/session.js";

export function chatsApi(session: Session) {
  const chats = () => import("../assistant/chats/chats.js");
  const sending = () => import("../assistant/chats/send.js");
  const sharing = () => import("../assistant/chats/sharing.js");
  const links = () => import("../assistant/chats/share-links.js");
  return {
    chats: {
      /** Starts a chat with the assistant. It has no brain unless one is given. */
      create: async (input: NewChat = {}) => (await chats()).createChat(session, input),
      /** The chats without their messages, the last used first. */
      list: async (input: ChatListInput = {}) => (await chats()).listChats(session, input),
      /** A chat with its messages, and any reply under way as far as it has got. */
      show: async (id: string) => (await chats()).showChat(session, { id }),
      /** Gives a chat another title. */
      rename: async (id: string, input: { title: string }) =>
        (await chats()).renameChat(session, { ...input, id }),
      /** Chooses the brain for the replies from now on. `null` is none. */
      link: async (id: string, input: { brain: string | null }) =>
        (await chats()).linkChat(session, { ...input, id }),
      /** Stores a message, then streams the reply, which goes on even if you stop reading. */
      async *send(id: string, input: { text: string }): AsyncIterable<ChatEvent> {
        yield* await (await sending()).sendMessage(session, { ...input, id });
      },
      /** Answers the last message again, with the brain linked now. If that fails, the old reply stays. */
      async *regenerate(id: string): AsyncIterable<ChatEvent> {
        yield* await (await sending()).regenerateReply(session, { id });
      },
      /** Replaces a message and answers it. It and all after it become one of the chat's `versions`. */
      async *edit(id: string, input: { message: string; text: string }): AsyncIterable<ChatEvent> {
        yield* await (await sending()).editMessage(session, { ...input, id });
      },
      /** Brings back one of the chat's `versions`. What stood in its place becomes one. */
      restore: async (id: string, input: { version: string }) =>
        (await import("../assistant/chats/restore.js")).restoreVersion(session, { ...input, id }),
      /** Ends the reply under way, in whichever process, and keeps what it has said. */
      stop: async (id: string) => (await sending()).stopReply(session, { id }),
      /** A copy with the same brain, up to and with `message` if that is given. */
      fork: async (id: string, input: { message?: string } = {}) =>
        (await chats()).forkChat(session, { ...input, id }),
      /** Gives the chat a `share` token, which lets anyone read its words, or opens it to the `workspace`. */
      share: async (id: string, input: ShareInput = {}) =>
        (await sharing()).shareChat(session, { ...input, id }),
      /** Revokes that token for good, or closes the chat to the `workspace`. */
      unshare: async (id: string, input: ShareInput = {}) =>
        (await sharing()).unshareChat(session, { ...input, id }),
      /** The caller's chats that are shared by link, and for the owner and admins also the members'. */
      links: async () => (await links()).listLinks(session, {}),
      /** Ends the link of one of those chats. */
      revokeLink: async (id: string) => (await links()).revokeLink(session, { id }),
      /** What a token shows: the words, without look-ups, saves, citations or brain. */
      shared: async (token: string): Promise<SharedChat> =>
        (await sharing()).showSharedChat(session, { token }),
      /** A new chat with those words and no brain. */
      forkShared: async (token: string) => (await sharing()).forkSharedChat(session, { token }),
      /** Deletes a chat and its transcript. What it saved stays. */
      delete: async (id: string) => (await chats()).deleteChat(session, { id }),
    },
  };
}
