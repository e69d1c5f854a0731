import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { navigate } from "../../router.js";
import { messages } from "./messages.js";
import { chatAddress } from "./use-chat.js";

export function useFork(id: string) {
  return useAction((input: { message?: string }) => api.chats.fork(id, input), {
    success: useMessages(messages).forked,
    onSuccess: (fork) => navigate(chatAddress(fork.id)),
  });
}
