import "./chat.css";
import { PanelLeft, SquarePen } from "lucide-react";
import { useMessages } from "../../i18n/index.js";
import { setParams, useParams } from "../../router.js";
import { IconButton, LinkButton, Page, Split } from "../../ui/index.js";
import { ChatActions } from "./chat-actions.js";
import { ChatList } from "./chat-list.js";
import { Conversation } from "./conversation.js";
import { messages } from "./messages.js";
import { useChat } from "./use-chat.js";

export default function ChatScreen() {
  const t = useMessages(messages);
  const { id, view } = useParams();
  const open = useChat(id);
  const showList = () => setParams({ id: undefined, view: "list" });
  const actions = (
    <>
      {view !== "list" && (
        <IconButton className="chat-to-list" icon={PanelLeft} label={t.chats} onClick={showList} />
      )}
      <LinkButton href="/chat" icon={SquarePen}>
        <span className="chat-new">{t.newChat}</span>
      </LinkButton>
      {open.chat && <ChatActions chat={open.chat} />}
    </>
  );
  return (
    <div className="chat">
      <Page
        title={open.chat?.title || t.title}
        description={open.chat?.workspace && t.isOpen}
        width="full"
        actions={actions}
      >
        <Split
          flush
          list={<ChatList selected={id} />}
          showDetail={view !== "list"}
          onBack={showList}
        >
          <Conversation open={open} />
        </Split>
      </Page>
    </div>
  );
}
