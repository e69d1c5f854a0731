import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { List, ListRow, Loaded, ShowMore, Time } from "../../ui/index.js";
import { messages } from "./messages.js";
import { chatAddress } from "./use-chat.js";

export function ChatList({ selected }: { selected: string | undefined }) {
  const t = useMessages(messages);
  const chats = usePages(["chats.list"], (cursor) => api.chats.list({ cursor }));
  return (
    <Loaded query={chats}>
      {({ items }) =>
        items.length === 0 ? (
          <p className="chat-none muted small">{t.noChats}</p>
        ) : (
          <>
            <List plain label={t.chats}>
              {items.map(({ id, title, brain, updated, share, workspace }) => (
                <ListRow
                  key={id}
                  href={chatAddress(id)}
                  selected={id === selected}
                  title={title || t.newChat}
                  meta={
                    <>
                      <span>{brain ?? t.noMemory}</span>
                      <Time at={updated} />
                      {workspace && <span>{t.isOpen}</span>}
                      {share && <span>{t.shared}</span>}
                    </>
                  }
                />
              ))}
            </List>
            <ShowMore query={chats} />
          </>
        )
      }
    </Loaded>
  );
}
