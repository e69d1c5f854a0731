import { SearchX } from "lucide-react";
import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { href, useParam } from "../../router.js";
import { EmptyState, List, ListRow, Loaded, ShowMore } from "../../ui/index.js";
import { ChatFacts } from "./chat-facts.js";
import { messages } from "./messages.js";

export function ChatList({ app }: { app: string | undefined }) {
  const t = useMessages(messages);
  const [open] = useParam("ref");
  const chats = usePages(["history.list", app], (cursor) => api.history.list({ app, cursor }));
  return (
    <>
      <Loaded query={chats}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={SearchX} title={t.noneOfApp} />
          ) : (
            <List plain label={t.chats}>
              {items.map((chat) => (
                <ListRow
                  key={chat.ref}
                  title={chat.title}
                  href={href("/history", { app, ref: chat.ref })}
                  selected={chat.ref === open}
                  meta={<ChatFacts chat={chat} />}
                />
              ))}
            </List>
          )
        }
      </Loaded>
      <ShowMore query={chats} />
    </>
  );
}
