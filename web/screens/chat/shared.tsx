import "./chat.css";
import { GitFork, Link2Off } from "lucide-react";
import { ApiError } from "../../../src/calls/http/client.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { navigate, usePathname } from "../../router.js";
import { Button, EmptyState, Loaded, Markdown, Page, toast } from "../../ui/index.js";
import { numbered } from "./lookup-row.js";
import { messages } from "./messages.js";
import { chatAddress } from "./use-chat.js";

const hasStatus = (error: unknown, status: number) =>
  error instanceof ApiError && error.status === status;

/** The page of a read-only link, which needs no sign-in. */
export default function SharedChatPage() {
  const t = useMessages(messages);
  const [, , token = ""] = usePathname().split("/");
  const shared = useApi(["chats.shared", token], () => api.chats.shared(token));
  const fork = useAction(() => api.chats.forkShared(token), {
    onSuccess: ({ id }) => navigate(chatAddress(id)),
    onError: (error) => (hasStatus(error, 401) ? toast(t.signInToFork) : toast.error(error)),
  });
  const action = shared.data && (
    <Button icon={GitFork} busy={fork.isPending} onClick={() => fork.mutate()}>
      {t.forkShared}
    </Button>
  );
  return (
    <main className="chat-shared">
      <Page
        width="narrow"
        title={shared.data?.title || t.title}
        description={t.readOnly}
        actions={action}
      >
        {hasStatus(shared.error, 404) ? (
          <EmptyState icon={Link2Off} title={t.deadLink}>
            {t.deadLinkBody}
          </EmptyState>
        ) : (
          <Loaded query={shared}>
            {(chat) => (
              <ol className="chat-thread">
                {numbered(chat.messages).map(({ key, entry: { role, text } }) => (
                  <li key={key} className={role === "user" ? "chat-question" : "chat-reply"}>
                    {role === "user" ? (
                      <p className="chat-bubble prewrap">{text}</p>
                    ) : (
                      <Markdown text={text} />
                    )}
                  </li>
                ))}
              </ol>
            )}
          </Loaded>
        )}
      </Page>
    </main>
  );
}
