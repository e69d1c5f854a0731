import type { ChatInput } from "../history/add-chat.js";
import type { HistoryListInput, HistorySearchInput } from "../history/history.js";
import type { HistoryImportOptions } from "../history/import-history.js";
import type { Session } from "../workspace/session.js";

export function historyApi(session: Session) {
  const feature = () => import("../history/history.js");
  return {
    history: {
      /** Chats, newest first. */
      list: async (input: HistoryListInput = {}) => (await feature()).listHistory(session, input),
      /** A chat with its messages, given its ref or that of a message in it. */
      show: async (ref: string) => (await feature()).showHistory(session, { ref }),
      /** Finds messages in the chat history alone. */
      search: async (input: HistorySearchInput = {}) =>
        (await feature()).searchHistory(session, input),
      /** Reads a transcript, an export or a folder. Without a path, finds this machine's chats. */
      import: async (path?: string, options: HistoryImportOptions = {}) =>
        (await import("../history/import-history.js")).importHistory(session, { ...options, path }),
      /** Stores plain messages as a chat. The same app and id again adds only what is new. */
      add: async (input: ChatInput) =>
        (await import("../history/add-chat.js")).addChat(session, input),
    },
  };
}
