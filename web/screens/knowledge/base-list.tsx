import { BookOpen, Plus } from "lucide-react";
import { useState } from "react";
import type { KnowledgeBase } from "../../../src/index.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { href } from "../../router.js";
import { Badge, Button, EmptyState, List, ListRow, Page } from "../../ui/index.js";
import { BaseDialog } from "./base-dialog.js";
import { messages } from "./messages.js";

export function BaseList({ bases }: { bases: KnowledgeBase[] }) {
  const t = useMessages(messages);
  const words = useWords();
  const [adding, setAdding] = useState(false);
  const add = useMe().hasAccount && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t.add}
    </Button>
  );
  return (
    <Page title={t.title} description={t.intro} actions={bases.length > 0 && add}>
      {bases.length === 0 ? (
        <EmptyState icon={BookOpen} title={t.empty} action={add}>
          {t.emptyBody}
        </EmptyState>
      ) : (
        <List label={t.title}>
          {bases.map(({ name, description, articles, drafts, recall }) => (
            <ListRow
              key={name}
              leading={<BookOpen />}
              title={name}
              description={description}
              href={href("/knowledge", { brain: name })}
              meta={
                <>
                  <span>{t.articleCount(articles)}</span>
                  {drafts > 0 && <Badge tone="warning">{t.draftCount(drafts)}</Badge>}
                  {recall !== "always" && <Badge title={t.recall}>{words.recall[recall]}</Badge>}
                </>
              }
            />
          ))}
        </List>
      )}
      {adding && <BaseDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
