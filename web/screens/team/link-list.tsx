import { Link2 } from "lucide-react";
import type { ChatLink } from "../../../src/agents/assistant/chats/share-links.js";
import { api, useAction, useApi } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Button, confirm, EmptyState, List, ListRow, Loaded, Time } from "../../ui/index.js";
import { messages } from "./messages.js";

function LinkRow({ link: { id, title, author, updated } }: { link: ChatLink }) {
  const t = useMessages(messages);
  const format = useFormat();
  const revoke = useAction(() => api.chats.revokeLink(id), { success: t.linkRevoked });
  async function askToRevoke() {
    const question = { title: t.revokeLinkTitle, body: t.revokeLinkBody, action: t.revoke };
    if (await confirm({ ...question, danger: true })) revoke.mutate();
  }
  return (
    <ListRow
      leading={<Link2 />}
      title={title || t.untitledChat}
      meta={
        <>
          <span>{format.author(author)}</span>
          <Time at={updated} />
        </>
      }
      actions={
        <Button variant="ghost" busy={revoke.isPending} onClick={askToRevoke}>
          {t.revoke}
        </Button>
      }
    />
  );
}

export function LinkList() {
  const t = useMessages(messages);
  const query = useApi(["chats.links"], () => api.chats.links());
  return (
    <Loaded query={query}>
      {({ items }) =>
        items.length > 0 ? (
          <List label={t.tabs.links}>
            {items.map((link) => (
              <LinkRow key={link.id} link={link} />
            ))}
          </List>
        ) : (
          <EmptyState icon={Link2} title={t.noLinks}>
            {t.noLinksBody}
          </EmptyState>
        )
      }
    </Loaded>
  );
}
