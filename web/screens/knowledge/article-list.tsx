import { Blocks } from "lucide-react";
import type { KnowledgeBase } from "../../../src/index.js";
import { api, useAction, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { href, useParams } from "../../router.js";
import { Badge, Button, List, ListRow, Loaded, ShowMore, Time } from "../../ui/index.js";
import { DraftList } from "../notes/editor/draft-list.js";
import { messages } from "./messages.js";

export function ArticleList({ base: { name, drafts } }: { base: KnowledgeBase }) {
  const t = useMessages(messages);
  const params = useParams();
  const { articles } = api.brain(name);
  const pages = usePages(["articles.list", name], (cursor) => articles.list({ cursor }));
  const mayPublish = useMay(name, "review");
  const publishAll = useAction(() => articles.publishAll());
  return (
    <>
      {drafts > 0 && mayPublish && (
        <div className="knowledge-waiting stack tight">
          <p className="small">{t.waiting(drafts)}</p>
          <Button icon={Blocks} busy={publishAll.isPending} onClick={() => publishAll.mutate()}>
            {t.generateAll}
          </Button>
        </div>
      )}
      <DraftList kind="article" brain={name} />
      <Loaded query={pages}>
        {({ items }) => (
          <List plain label={t.articles}>
            {items.map(({ ref, path, title, category, status, hasDraft, updated }) => (
              <ListRow
                key={path}
                title={title}
                href={href("/knowledge", { ...params, ref })}
                selected={ref === params.ref}
                meta={
                  <>
                    {status === "draft" && <Badge tone="warning">{t.draft}</Badge>}
                    {hasDraft && <Badge tone="warning">{t.edited}</Badge>}
                    {category && <span className="truncate">{category}</span>}
                    <Time at={updated} />
                  </>
                }
              />
            ))}
          </List>
        )}
      </Loaded>
      <ShowMore query={pages} />
    </>
  );
}
