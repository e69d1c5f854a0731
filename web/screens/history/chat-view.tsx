import { Trash2 } from "lucide-react";
import { useState } from "react";
import { api, useAction, useApi } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { confirm, IconButton, Loaded } from "../../ui/index.js";
import { ChatFacts } from "./chat-facts.js";
import { messages } from "./messages.js";
import { Transcript } from "./transcript.js";

const messageId = (ref: string) => ref.slice(ref.indexOf("/") + 1);

/** `chatRef` may be that of a message, which is then marked. */
export function ChatView({ chatRef, onRemoved }: { chatRef: string; onRemoved: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [behind, setBehind] = useParam("behind");
  const [jumps, setJumps] = useState(0);
  function showOriginals(id: string) {
    setJumps(jumps + 1);
    if (id !== behind) setBehind(id);
  }
  const remove = useAction((ref: string) => api.forget(ref), {
    success: t.removed,
    onSuccess: onRemoved,
  });
  const chat = useApi(["history.show", chatRef], () => api.history.show(chatRef), {
    enabled: !remove.isPending,
  });
  async function askToRemove(ref: string) {
    const question = {
      title: t.removeTitle,
      body: t.removeHelp,
      action: words.delete,
      danger: true,
    };
    if (await confirm(question)) remove.mutate(ref);
  }
  return (
    <Loaded query={chat}>
      {({ messages: said = [], ...item }) => {
        const originals = said.find(({ id }) => id === behind)?.summarizes;
        const marked = (originals ?? (chatRef.startsWith("msg:") ? [chatRef] : [])).map(messageId);
        return (
          <article className="stack history-chat">
            <div className="row">
              <div className="stack tight grow">
                <h2>{item.title}</h2>
                <div className="meta">
                  <ChatFacts chat={item} />
                </div>
              </div>
              <IconButton
                icon={Trash2}
                label={words.delete}
                onClick={() => askToRemove(item.ref)}
              />
            </div>
            <Transcript
              key={`${behind} ${jumps}`}
              onOriginals={showOriginals}
              said={said}
              marked={new Set(marked)}
            />
          </article>
        );
      }}
    </Loaded>
  );
}
